// PyTorch's assertions, and its dispatch on dtypes.
#pragma once

// clang-format off
#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 10
#define TORCH_VERSION_PATCH 0
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define C10_API
#define C10_EXPORT
#define C10_HOST __host__
#define C10_DEVICE __device__
#define C10_HOST_DEVICE __host__ __device__
#define C10_ALWAYS_INLINE inline
#define C10_RESTRICT __restrict__
#define C10_UNUSED [[maybe_unused]]
#define C10_LIKELY(test) (test)
#define C10_UNLIKELY(test) (test)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads)
#define KERNLINT_PASTE(a, b) a##b
#define C10_CONCATENATE(a, b) KERNLINT_PASTE(a, b)
#define C10_STRINGIZE(text) #text

namespace kernlint_model {
[[noreturn]] void fail();
} // namespace kernlint_model
// An assertion's message is left out, since it is computed only on the path that ends.
#define TORCH_CHECK(test, ...) if (!(test)) { ::kernlint_model::fail(); }
#define TORCH_CHECK_ARG TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define CUDA_KERNEL_ASSERT(test) assert(test);
#define CUDA_KERNEL_ASSERT_MSG(test, text) assert(test);
#define KERNLINT_COMPARISON(a, op, b) if (!((a) op (b))) ::kernlint_model::fail(); else std::cerr
#define TORCH_CHECK_EQ(a, b) KERNLINT_COMPARISON(a, ==, b)
#define TORCH_CHECK_NE(a, b) KERNLINT_COMPARISON(a, !=, b)
#define TORCH_CHECK_LT(a, b) KERNLINT_COMPARISON(a, <, b)
#define TORCH_CHECK_LE(a, b) KERNLINT_COMPARISON(a, <=, b)
#define TORCH_CHECK_GT(a, b) KERNLINT_COMPARISON(a, >, b)
#define TORCH_CHECK_GE(a, b) KERNLINT_COMPARISON(a, >=, b)
#define AT_ERROR(...) ::kernlint_model::fail()
#define C10_THROW_ERROR AT_ERROR
#define TORCH_WARN(...)
#define TORCH_WARN_ONCE(...)
#define C10_CUDA_CHECK(call) (void)(call)
#define C10_CUDA_CHECK_WARN C10_CUDA_CHECK
#define C10_HIP_CHECK C10_CUDA_CHECK
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define STD_CUDA_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define TORCH_ERROR_CODE_CHECK C10_CUDA_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK()
#define C10_HIP_KERNEL_LAUNCH_CHECK()
#define STD_CUDA_KERNEL_LAUNCH_CHECK()

#define AT_DISPATCH_SWITCH(type, name, ...)                                                        \
  [&] { switch (static_cast<::c10::ScalarType>(type)) { __VA_ARGS__ default: ::kernlint_model::fail(); } }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(code, alias, ...)                                          \
  case code: { using alias = ::c10::impl::ScalarTypeToCPPTypeT<code>; return __VA_ARGS__(); }
#define AT_DISPATCH_CASE(code, ...) AT_PRIVATE_CASE_TYPE_USING_HINT(code, scalar_t, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES(...)                                                       \
  AT_DISPATCH_CASE(::c10::kFloat, __VA_ARGS__) AT_DISPATCH_CASE(::c10::kDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                                               \
  AT_DISPATCH_CASE(::c10::kHalf, __VA_ARGS__) AT_DISPATCH_CASE(::c10::kBFloat16, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...)                                              \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(::c10::kHalf, __VA_ARGS__)
#define AT_DISPATCH_CASE_COMPLEX_TYPES(...)                                                        \
  AT_DISPATCH_CASE(::c10::kComplexFloat, __VA_ARGS__) AT_DISPATCH_CASE(::c10::kComplexDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                                       \
  AT_DISPATCH_CASE(::c10::kInt, __VA_ARGS__) AT_DISPATCH_CASE(::c10::kLong, __VA_ARGS__)           \
  AT_DISPATCH_CASE(::c10::kShort, __VA_ARGS__) AT_DISPATCH_CASE(::c10::kChar, __VA_ARGS__)         \
  AT_DISPATCH_CASE(::c10::kByte, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...)                                                            \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                                           \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                                                \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(type, name, ...)                                                   \
  AT_DISPATCH_SWITCH(type, name, AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kInt, index_t, __VA_ARGS__) \
                                 AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kLong, index_t, __VA_ARGS__))

// A family of dtypes, and up to four more.
#define KERNLINT_AND0(family, type, name, ...) AT_DISPATCH_SWITCH(type, name, family(__VA_ARGS__))
#define KERNLINT_AND1(family, a, type, name, ...)                                                  \
  AT_DISPATCH_SWITCH(type, name, family(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__))
#define KERNLINT_AND2(family, a, b, type, name, ...)                                               \
  AT_DISPATCH_SWITCH(type, name, family(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)              \
                                 AT_DISPATCH_CASE(b, __VA_ARGS__))
#define KERNLINT_AND3(family, a, b, c, type, name, ...)                                            \
  AT_DISPATCH_SWITCH(type, name, family(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)              \
                                 AT_DISPATCH_CASE(b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__))
#define KERNLINT_AND4(family, a, b, c, d, type, name, ...)                                         \
  AT_DISPATCH_SWITCH(type, name, family(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)              \
                                 AT_DISPATCH_CASE(b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__) \
                                 AT_DISPATCH_CASE(d, __VA_ARGS__))
#define AT_DISPATCH_FLOATING_TYPES(...) KERNLINT_AND0(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(...) KERNLINT_AND1(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(...) KERNLINT_AND2(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(...) KERNLINT_AND3(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND4(...) KERNLINT_AND4(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(...) KERNLINT_AND0(AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(...) KERNLINT_AND0(AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(...) KERNLINT_AND0(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(...) KERNLINT_AND1(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES(...) KERNLINT_AND0(AT_DISPATCH_CASE_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES_AND(...) KERNLINT_AND1(AT_DISPATCH_CASE_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(...) KERNLINT_AND0(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(...) KERNLINT_AND1(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(...) KERNLINT_AND2(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(...) KERNLINT_AND3(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(...) KERNLINT_AND0(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(...) KERNLINT_AND1(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(...) KERNLINT_AND2(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(...) KERNLINT_AND3(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(...) KERNLINT_AND0(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(...) KERNLINT_AND1(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(...) KERNLINT_AND2(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(...) KERNLINT_AND3(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND4(...) KERNLINT_AND4(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)

// The second form lists its dtypes. The body is run for the first eight.
#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__
#define AT_FLOATING_TYPES ::c10::kFloat, ::c10::kDouble
#define AT_INTEGRAL_TYPES ::c10::kInt, ::c10::kLong, ::c10::kShort, ::c10::kChar, ::c10::kByte
#define AT_COMPLEX_TYPES ::c10::kComplexFloat, ::c10::kComplexDouble
#define AT_FLOAT8_TYPES ::c10::kFloat8_e4m3fn, ::c10::kFloat8_e5m2
#define AT_BAREBONES_UNSIGNED_TYPES ::c10::kUInt16, ::c10::kUInt32, ::c10::kUInt64
#define AT_ALL_TYPES AT_FLOATING_TYPES, AT_INTEGRAL_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES
#define KERNLINT_CASES0(...)
#define KERNLINT_CASES1(body, code, ...) AT_DISPATCH_CASE(code, AT_WRAP body) __VA_OPT__(KERNLINT_CASES0(body, __VA_ARGS__))
#define KERNLINT_CASES2(body, code, ...) AT_DISPATCH_CASE(code, AT_WRAP body) __VA_OPT__(KERNLINT_CASES1(body, __VA_ARGS__))
#define KERNLINT_CASES3(body, code, ...) AT_DISPATCH_CASE(code, AT_WRAP body) __VA_OPT__(KERNLINT_CASES2(body, __VA_ARGS__))
#define KERNLINT_CASES4(body, code, ...) AT_DISPATCH_CASE(code, AT_WRAP body) __VA_OPT__(KERNLINT_CASES3(body, __VA_ARGS__))
#define KERNLINT_CASES5(body, code, ...) AT_DISPATCH_CASE(code, AT_WRAP body) __VA_OPT__(KERNLINT_CASES4(body, __VA_ARGS__))
#define KERNLINT_CASES6(body, code, ...) AT_DISPATCH_CASE(code, AT_WRAP body) __VA_OPT__(KERNLINT_CASES5(body, __VA_ARGS__))
#define KERNLINT_CASES7(body, code, ...) AT_DISPATCH_CASE(code, AT_WRAP body) __VA_OPT__(KERNLINT_CASES6(body, __VA_ARGS__))
#define KERNLINT_CASES8(body, code, ...) AT_DISPATCH_CASE(code, AT_WRAP body) __VA_OPT__(KERNLINT_CASES7(body, __VA_ARGS__))
#define KERNLINT_CASES(body, ...) KERNLINT_CASES8(body, __VA_ARGS__)
#define AT_DISPATCH_V2(type, name, body, ...) AT_DISPATCH_SWITCH(type, name, KERNLINT_CASES((body), __VA_ARGS__))
#define THO_DISPATCH_V2 AT_DISPATCH_V2
#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE
#define THO_PRIVATE_CASE_TYPE_USING_HINT AT_PRIVATE_CASE_TYPE_USING_HINT
// clang-format on
