// Tests that a broken module is caught, and that the fault is reported as cutocl's own.
#include "driver/translation.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "passes/verify.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

using passes::Stage;

class Verify : public testing::Test {
protected:
  /// The rendered fault, or nothing.
  std::string fault(Stage stage = Stage::Lowered) const {
    Result result;
    driver::run_guarded("test.cu", result, [&] { passes::verify(module, stage, "some_pass"); });
    return result.diagnostics.has_errors() ? render(result.diagnostics.all().front()) : "";
  }

  Diagnostics diagnostics;
  ir::Module module = lowered("__global__ void k(int *p) { int x = 1; *p = x; }", diagnostics);
  ir::Block &body = ir::kernels(module).front()->body;
};

TEST_F(Verify, HoldsEachStageToItsOwnRules) {
  EXPECT_EQ(fault(Stage::Lowered), "");
  EXPECT_NE(fault(Stage::SpacesKnown), "");
}

TEST_F(Verify, BlamesThePassThatLostADeclaration) {
  body.erase(body.begin());
  const std::string message = fault();
  EXPECT_NE(message.find("some_pass"), std::string::npos) << message;
  EXPECT_NE(message.find("[internal-error]"), std::string::npos) << message;
}

TEST_F(Verify, RejectsMismatchedTypes) {
  body.front().expr = ir::real(1, ir::scalar_type(ir::TypeKind::Float));
  EXPECT_NE(fault(), "");
}

TEST_F(Verify, RejectsAJumpToNowhere) {
  body.push_back({.kind = ir::StmtKind::Goto, .text = "nowhere"});
  EXPECT_NE(fault(), "");
}

}  // namespace
}  // namespace cutocl::test
