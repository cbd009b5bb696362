# What each convention means, for docs/conventions.md. Its names and its ops come from the code and the specs.
aligned_only: gets no input that starts one element into its storage
any_index_dtype: may return indices in any integer dtype that holds them
contiguous_only: gets no strided views
empty_axis_means_all: reduces every axis for `axis=()`
finite_only: gets no NaN or infinity, and is not judged where the result is one
finite_open_bounds: may take a missing bound for the largest finite value
flushes_subnormals: may treat subnormal inputs and results as zero. Undeclared, that is `imprecise`, or `wrong` where it changes a result grossly
forward_only: has no gradient, as with `grad=False`
full_gradient_at_ties: may give each tied element the whole gradient
infinite_extreme_of_nothing: reduces an empty axis to the end of the range
infinite_lse_of_nothing: may give +inf, not −inf, as the log-sum-exp of a query that sees no key
infinities_belong_last: puts both infinities after every element
int32_indices: gets index inputs as int32, and may return them so
keeps_integer_dtype: may give an integer result in the input's dtype, wrapped or truncated
lower_median: gives the lower of two middle values
lower_right_causal: aligns a causal mask, a window and ALiBi with the last key, not the first
nan_hides_infinity: gives NaN for a complex number with a NaN part and an infinite one
nan_ties_with_infinity: may give any index for a row of only NaN and −inf in `nanargmax`, or NaN and inf in `nanargmin`, as NumPy warns
narrow_indices: also gets index inputs as int32 and int8, and may reject either. Undeclared, those cases are left out
non_negative_indices: need not take a negative index
once_differentiable: has a backward pass that cannot be differentiated, and so gets no `grad2`
overflows_at_extremes: may give 0, infinity or NaN where an input beyond 2^±32 dominates the element, as when a square overflows on the way to a norm. That is then `imprecise`
overflows_with_exp: may give infinity in place of the largest finite results, where `exp` is about to overflow
promotes: also gets operands of two dtypes, as the array API pairs them, and may reject them. Undeclared, those cases are left out
python_scalars: also gets one operand of an elementwise op as a Python number, and may reject it. Undeclared, those cases are left out
rejects_empty: may raise on an input without elements
saturates: gives the largest finite value for a [float8 result out of range](quantisation.md#saturation)
saturates_e4m3fn: does as under `saturates`, but only in `float8_e4m3fn`
shrinks_nan_to_zero: gives 0 for NaN, as ONNX defines it
sign_of_nan_is_zero: gives 0 for NaN
unchecked_indices: may return anything for an index out of range, but must not crash
undefined_extreme_of_nan: may give anything where `amax` or `amin` meets a NaN
undefined_indices: gets no index out of range, as it may do anything with one
undefined_mean_of_nothing: may give anything for an empty axis
undefined_overflow: is not judged where an integer result could overflow
undefined_sign_of_nan: may give anything for NaN
widens_like_sum: gives 64-bit integers
widens_to_float32: may give float32 results for half inputs
widens_to_int32: may widen integer results to 32 bits, not 64
widens_to_int64: may widen unsigned results to int64, not uint64
zero_point_before_rounding: adds the zero point before it rounds
