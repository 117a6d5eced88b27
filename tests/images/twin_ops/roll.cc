// An op whose name later releases have taken. It adds 1 on the old release and 2 on the kernels.
#include "tensorflow/core/framework/op.h"
#include "tensorflow/core/framework/op_kernel.h"

using namespace tensorflow;

int Add(const std::string& digits, int number);

REGISTER_OP("Roll").Input("x: int32").Output("y: int32");

struct Roll : OpKernel {
  using OpKernel::OpKernel;
  void Compute(OpKernelContext* context) override {
#ifdef ONLY_OLD
    PersistentTensor removed_since;
#endif
    Tensor* y;
    OP_REQUIRES_OK(context, context->allocate_output(0, {}, &y));
    y->scalar<int32>()() = Add(__cplusplus >= 201703 ? "2" : "1", context->input(0).scalar<int32>()());
  }
};
REGISTER_KERNEL_BUILDER(Name("Roll").Device(DEVICE_CPU), Roll);
