#include "analyzer/frameworks/support/support.h"

namespace kernlint::support {
namespace {

constexpr CppFramework::Header models[] = {
#include <models/support.inc>
};

constexpr auto stand_ins = std::to_array<CppFramework::Header>({
    {"glm/", "#include <support-model/glm.h>"},
    {"mpi.h", "#include <support-model/mpi.h>"},
    {"gtest/gtest.h gmock/gmock.h boost/test/unit_test.hpp boost/test/included/unit_test.hpp",
     "#include <support-model/tests.h>"},
});

} // namespace

constinit const CppFramework framework{
    .name = "support",
    .markers = "glm/ mpi.h gmock/ gtest/ boost/test/",
    .is_cuda = true,
    .standard = 17,
    .models = models,
    .stand_ins = stand_ins,
    .add_models = [](cpp::Library& /*library*/) {},
    .open_namespaces = "boost glm testing",
};

} // namespace kernlint::support
