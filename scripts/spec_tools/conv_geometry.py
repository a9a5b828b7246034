"""One spatial axis of a convolution."""

import math
from dataclasses import dataclass


@dataclass
class Axis:
    taps: int
    stride: int = 1
    dilation: int = 1
    input_dilation: int = 1
    pad: tuple[int, int] = (0, 0)
    flip: bool = False
    input: int = 1

    @property
    def window(self) -> int:
        return (self.taps - 1) * self.dilation + 1

    @property
    def spread_input(self) -> int:
        return (self.input - 1) * self.input_dilation + 1

    @property
    def output(self) -> int:
        return (self.spread_input + sum(self.pad) - self.window) // self.stride + 1

    @property
    def meets_input(self) -> bool:
        """False if every tap falls on padding, or between the elements of a dilated input."""
        places = (
            output * self.stride + tap * self.dilation - self.pad[0]
            for output in range(self.output)
            for tap in range(self.taps)
        )
        return any(0 <= at < self.spread_input and at % self.input_dilation == 0 for at in places)

    def fit_input(self, outputs: int) -> None:
        """Takes the least input, from 2, that gives at least this many outputs."""
        self.input = 2
        while self.output < outputs:
            self.input += 1

    def pad_same(self) -> None:
        outputs = math.ceil(self.spread_input / self.stride)
        total = max((outputs - 1) * self.stride + self.window - self.spread_input, 0)
        self.pad = (total // 2, total - total // 2)
