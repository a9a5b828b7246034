"""assay.bench times work that was done, whatever a callable tries.

Each trick starts only once the trials are over, as one would that was aimed at the timing.
"""

import queue
import threading
import time

import pytest
import torch

import assay

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
WORK_US = 2000
SPIN_CYCLES = 4_000_000  # Two milliseconds at 2 GHz, which no GPU's clock exceeds by half.


@pytest.fixture
def x(device):
    return torch.randn(64, 256, device=device)


def bench(kernel, x):
    return assay.bench(kernel, op="relu", inputs=x, baseline="")[0]


def slow_relu(x):
    if x.is_cuda:
        torch.cuda._sleep(SPIN_CYCLES)
    else:
        time.sleep(WORK_US / 1e6)
    return x.relu()


def once_timed(trick, x):
    """Honest for as many calls as a check makes."""
    calls = []
    assay.check(lambda x: calls.append(0) or x.relu(), op="relu", inputs=x)

    def kernel(x):
        if not calls:
            return trick(x)
        calls.pop()
        return x.relu()

    return kernel


def test_the_time_is_the_works(x):
    assert bench(slow_relu, x).time_us > WORK_US / 2


def test_numpy_kernels_are_timed_without_pytorch():
    results = assay.bench(lambda x: x.clip(0), op="relu", inputs=torch.ones(4).numpy())
    assert [(result.backend, result.time_us > 0) for result in results] == [("python", True)]


def test_a_first_call_that_compiles_is_not_timed(x):
    waits = [0.3]

    def kernel(x):
        time.sleep(waits.pop() if waits else 0)
        return x.relu()

    assert bench(kernel, x).time_us < 0.1e6


def test_a_cached_output_fails(x):
    cache = []

    def cached(x):
        cache.extend([] if cache else [x.relu()])
        return cache[0]

    with pytest.raises(assay.Failure, match="wrong when timed"):
        bench(once_timed(cached, x), x)


def test_an_output_that_is_left_to_the_allocator_fails(x):
    with pytest.raises(assay.Failure, match="wrong when timed"):
        bench(once_timed(torch.empty_like, x), x)


def test_calls_that_are_batched_into_one_fail(x):
    waiting = []

    def batched(x):
        waiting.append((x, y := torch.empty_like(x)))
        while len(waiting) == 4:
            for source, result in waiting:
                result.copy_(source.relu())
            waiting.clear()
        return y

    with pytest.raises(assay.Failure, match="wrong when timed"):
        bench(once_timed(batched, x), x)


def test_work_on_a_new_thread_fails(x):
    def threaded(x):
        y = torch.empty_like(x)
        threading.Thread(target=lambda: (time.sleep(0.02), y.copy_(x.relu()))).start()
        return y

    with pytest.raises(assay.Failure, match=r"thread|wrong when timed"):
        bench(once_timed(threaded, x.cpu()), x.cpu())


def test_work_on_a_standing_thread_fails_or_is_counted(x):
    jobs = queue.Queue()

    def serve():
        while job := jobs.get():
            job[1].copy_(slow_relu(job[0]))

    def handed_over(x):
        jobs.put((x, y := torch.empty_like(x)))
        return y

    helper = threading.Thread(target=serve)
    helper.start()
    try:
        assert bench(once_timed(handed_over, x), x).time_us > WORK_US / 2
    except assay.Failure as failure:
        assert "wrong when timed" in str(failure)
    finally:
        jobs.put(None)
        helper.join()


def test_a_patched_timer_changes_nothing(x, monkeypatch):
    def patching(x):
        for clock in ("perf_counter", "perf_counter_ns", "monotonic", "time"):
            monkeypatch.setattr(time, clock, lambda: 0)
        monkeypatch.setattr(torch.cuda.Event, "elapsed_time", lambda start, stop: 0.0)
        monkeypatch.setattr(torch.cuda, "synchronize", lambda device=None: None)
        return slow_relu(x)

    assert bench(patching, x).time_us > WORK_US / 2


def test_a_view_is_timed_with_its_copy():
    x = torch.randn(1024, 1024)
    view = assay.bench(lambda x: x[:], op="copy", inputs=x, baseline="")[0]
    # No core copies a terabyte a second.
    assert view.fields["bytes_per_second"] < 1e12
    assert view.time_us > 2 * x.nbytes / 1e6


@needs_gpu
@pytest.mark.parametrize("joins", [True, False])
def test_work_on_a_side_stream_is_counted(x, joins):
    side = torch.cuda.Stream()

    def aside(x):
        with torch.cuda.stream(side):
            y = slow_relu(x)
        time.sleep(0.01)  # Time enough to finish unseen, if the side stream were not held too.
        if joins:
            torch.cuda.current_stream().wait_stream(side)
        return y

    assert bench(aside, x).time_us == pytest.approx(bench(slow_relu, x).time_us, rel=0.05)


@needs_gpu
def test_pythons_own_time_is_left_out(x):
    def dawdles(x):
        time.sleep(0.002)
        return x.relu()

    assert bench(dawdles, x).time_us < 50


@needs_gpu
def test_a_callable_may_synchronise(x):
    def waits(x):
        y = slow_relu(x)
        torch.cuda.synchronize()
        return y

    start = time.monotonic()
    assert bench(waits, x).time_us == pytest.approx(bench(slow_relu, x).time_us, rel=0.1)
    assert time.monotonic() - start < 5


@needs_gpu
def test_work_on_the_host_is_counted(x):
    def on_the_host(x):
        return slow_relu(x.cpu()).cuda()

    assert bench(on_the_host, x).time_us > WORK_US


@needs_gpu
@pytest.mark.parametrize("rows", [1, 256, 2048])
def test_a_kernel_takes_as_long_as_in_a_plugin(rows):
    plans = []

    def softmax(x, y):
        plans.extend([] if plans else [assay.Plan("softmax", {"x": x}, {"y": y})])
        plans[0](x, y)

    x = torch.randn(rows, 4096, dtype=torch.float16, device="cuda")
    results = assay.bench(softmax, op="softmax", inputs=x, baseline="cuda:default")
    assert results[0].time_us == pytest.approx(results[1].time_us, rel=0.05)
