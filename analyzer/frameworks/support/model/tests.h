// The macros of GoogleTest and Boost.Test, whose test bodies often hold kernels.
#pragma once

// clang-format off
namespace kernlint_model {
struct Message { template <class T> const Message& operator<<(const T&) const; };
template <class... Values> Message expect(const Values&...);
template <class List> struct FirstOf { using type = List; };
template <template <class...> class List, class First, class... Rest>
struct FirstOf<List<First, Rest...>> { using type = First; };
} // namespace kernlint_model
#define KERNLINT_EXPECT(...) ::kernlint_model::expect(__VA_ARGS__)
// A statement that is meant to fail is not run.
#define KERNLINT_FAILS(...) ::kernlint_model::expect()

namespace testing {
struct Test {
  virtual ~Test();
  virtual void SetUp(), TearDown();
};
template <class T> struct WithParamInterface { static const T& GetParam(); };
template <class T> struct TestWithParam : Test, WithParamInterface<T> {};
template <class... T> struct Types {};
void InitGoogleTest(int*, char**);
} // namespace testing
int RUN_ALL_TESTS();
#define KERNLINT_TEST_CLASS(suite, name, base) struct suite##_##name##_Test : base { void TestBody(); }; void suite##_##name##_Test::TestBody()
#define TEST(suite, name) KERNLINT_TEST_CLASS(suite, name, ::testing::Test)
#define TEST_F(suite, name) KERNLINT_TEST_CLASS(suite, name, suite)
#define TEST_P TEST_F
#define TYPED_TEST_SUITE(suite, types, ...) using suite##_Type = ::kernlint_model::FirstOf<types>::type
#define TYPED_TEST(suite, name)                                                                    \
  struct suite##_##name##_Test : suite<suite##_Type> {                                             \
    using TypeParam = suite##_Type;                                                                \
    using TestFixture = suite<TypeParam>;                                                          \
    void TestBody();                                                                               \
  };                                                                                               \
  void suite##_##name##_Test::TestBody()
#define INSTANTIATE_TEST_SUITE_P(...) static_assert(true)
#define GTEST_SKIP() if (true) return; else ::kernlint_model::expect()
#define FAIL GTEST_SKIP
#define SUCCEED KERNLINT_EXPECT
#define ADD_FAILURE KERNLINT_EXPECT
#define SCOPED_TRACE KERNLINT_EXPECT
#define EXPECT_TRUE KERNLINT_EXPECT
#define EXPECT_FALSE KERNLINT_EXPECT
#define EXPECT_EQ KERNLINT_EXPECT
#define EXPECT_NE KERNLINT_EXPECT
#define EXPECT_LT KERNLINT_EXPECT
#define EXPECT_LE KERNLINT_EXPECT
#define EXPECT_GT KERNLINT_EXPECT
#define EXPECT_GE KERNLINT_EXPECT
#define EXPECT_NEAR KERNLINT_EXPECT
#define EXPECT_FLOAT_EQ KERNLINT_EXPECT
#define EXPECT_DOUBLE_EQ KERNLINT_EXPECT
#define EXPECT_STREQ KERNLINT_EXPECT
#define EXPECT_THROW KERNLINT_FAILS
#define EXPECT_ANY_THROW KERNLINT_FAILS
#define EXPECT_DEATH KERNLINT_FAILS
#define ASSERT_TRUE KERNLINT_EXPECT
#define ASSERT_FALSE KERNLINT_EXPECT
#define ASSERT_EQ KERNLINT_EXPECT
#define ASSERT_NE KERNLINT_EXPECT
#define ASSERT_LT KERNLINT_EXPECT
#define ASSERT_LE KERNLINT_EXPECT
#define ASSERT_GT KERNLINT_EXPECT
#define ASSERT_GE KERNLINT_EXPECT
#define ASSERT_NEAR KERNLINT_EXPECT
#define ASSERT_FLOAT_EQ KERNLINT_EXPECT
#define ASSERT_DOUBLE_EQ KERNLINT_EXPECT
#define ASSERT_STREQ KERNLINT_EXPECT
#define ASSERT_THROW KERNLINT_FAILS
#define ASSERT_ANY_THROW KERNLINT_FAILS
#define ASSERT_DEATH KERNLINT_FAILS
#define EXPECT_THAT KERNLINT_FAILS
#define ASSERT_THAT KERNLINT_FAILS
#define EXPECT_NO_THROW(...) __VA_ARGS__
#define ASSERT_NO_THROW EXPECT_NO_THROW

#define BOOST_AUTO_TEST_SUITE(name, ...) namespace name##_suite {
#define BOOST_AUTO_TEST_SUITE_END() }
#define BOOST_AUTO_TEST_CASE(name, ...) void name##_case()
#define BOOST_FIXTURE_TEST_CASE(name, fixture, ...) KERNLINT_TEST_CLASS(boost, name, fixture)
// Like a typed test above, it is checked for the first of its types.
#define BOOST_AUTO_TEST_CASE_TEMPLATE(name, parameter, ...)                                        \
  template <class parameter> void name##_case();                                                   \
  void name##_instance() { name##_case<::kernlint_model::FirstOf<__VA_ARGS__>::type>(); }          \
  template <class parameter> void name##_case()
#define BOOST_CHECK_NO_THROW(...) __VA_ARGS__
#define BOOST_REQUIRE_NO_THROW BOOST_CHECK_NO_THROW
// These take expressions that only Boost's own operators make sense of.
#define BOOST_TEST KERNLINT_FAILS
#define BOOST_TEST_REQUIRE KERNLINT_FAILS
#define BOOST_TEST_MESSAGE KERNLINT_FAILS
#define BOOST_CHECK_THROW KERNLINT_FAILS
#define BOOST_CHECK_EXCEPTION KERNLINT_FAILS
#define BOOST_REQUIRE_THROW KERNLINT_FAILS
#define BOOST_CHECK KERNLINT_EXPECT
#define BOOST_REQUIRE KERNLINT_EXPECT
#define BOOST_CHECK_EQUAL KERNLINT_EXPECT
#define BOOST_REQUIRE_EQUAL KERNLINT_EXPECT
#define BOOST_CHECK_CLOSE KERNLINT_EXPECT
#define BOOST_CHECK_SMALL KERNLINT_EXPECT
// clang-format on
