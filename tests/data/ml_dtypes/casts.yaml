# Results of ml_dtypes 0.7.0, written by scripts/ml_dtypes_cases.py
version: 1
cases:
  - name: ml_dtypes/float8_e4m3fn_to_f32
    op: cast
    inputs:
      x: {dtype: float8_e4m3fn, file: float8_e4m3fn.npy}
    outputs:
      y: {dtype: float32, file: float8_e4m3fn_to_f32.npy}
  - name: ml_dtypes/float8_e4m3fn_to_bf16
    op: cast
    inputs:
      x: {dtype: float8_e4m3fn, file: float8_e4m3fn.npy}
    outputs:
      y: {dtype: bfloat16, file: float8_e4m3fn_to_bf16.npy}
  - name: ml_dtypes/f32_to_float8_e4m3fn
    op: cast
    inputs:
      x: {dtype: float32, file: float8_e4m3fn_ties.npy}
    outputs:
      y: {dtype: float8_e4m3fn, file: f32_to_float8_e4m3fn.npy}
    attrs: {saturate: false}
  - name: ml_dtypes/f32_to_float8_e4m3fn_saturated
    op: cast
    inputs:
      x: {dtype: float32, file: float8_e4m3fn_ties.npy}
    outputs:
      y: {dtype: float8_e4m3fn, file: f32_to_float8_e4m3fn_saturated.npy}
  - name: ml_dtypes/float8_e5m2_to_f32
    op: cast
    inputs:
      x: {dtype: float8_e5m2, file: float8_e5m2.npy}
    outputs:
      y: {dtype: float32, file: float8_e5m2_to_f32.npy}
  - name: ml_dtypes/float8_e5m2_to_bf16
    op: cast
    inputs:
      x: {dtype: float8_e5m2, file: float8_e5m2.npy}
    outputs:
      y: {dtype: bfloat16, file: float8_e5m2_to_bf16.npy}
  - name: ml_dtypes/f32_to_float8_e5m2
    op: cast
    inputs:
      x: {dtype: float32, file: float8_e5m2_ties.npy}
    outputs:
      y: {dtype: float8_e5m2, file: f32_to_float8_e5m2.npy}
    attrs: {saturate: false}
  - name: ml_dtypes/f32_to_float8_e5m2_saturated
    op: cast
    inputs:
      x: {dtype: float32, file: float8_e5m2_ties.npy}
    outputs:
      y: {dtype: float8_e5m2, file: f32_to_float8_e5m2_saturated.npy}
  - name: ml_dtypes/int4_to_f32
    op: cast
    inputs:
      x: {dtype: int4, file: int4.npy}
    outputs:
      y: {dtype: float32, file: int4_to_f32.npy}
  - name: ml_dtypes/int4_to_bf16
    op: cast
    inputs:
      x: {dtype: int4, file: int4.npy}
    outputs:
      y: {dtype: bfloat16, file: int4_to_bf16.npy}
  - name: ml_dtypes/f32_to_int4
    op: cast
    inputs:
      x: {dtype: float32, file: int4_to_f32.npy}
    outputs:
      y: {dtype: int4, file: f32_to_int4.npy}
  - name: ml_dtypes/uint4_to_f32
    op: cast
    inputs:
      x: {dtype: uint4, file: uint4.npy}
    outputs:
      y: {dtype: float32, file: uint4_to_f32.npy}
  - name: ml_dtypes/uint4_to_bf16
    op: cast
    inputs:
      x: {dtype: uint4, file: uint4.npy}
    outputs:
      y: {dtype: bfloat16, file: uint4_to_bf16.npy}
  - name: ml_dtypes/f32_to_uint4
    op: cast
    inputs:
      x: {dtype: float32, file: uint4_to_f32.npy}
    outputs:
      y: {dtype: uint4, file: f32_to_uint4.npy}
