// An op that is all in one CUDA file and has no kernel for the CPU, with helpers that later releases have moved.
#define EIGEN_USE_GPU
#define GOOGLE_CUDA 1
#include "tensorflow/core/framework/op.h"
#include "tensorflow/core/framework/op_kernel.h"
#include "tensorflow/core/util/cuda_kernel_helper.h"

using namespace tensorflow;

__global__ void Shift(int count, int2 by, const float* x, float* y) {
  CUDA_1D_KERNEL_LOOP(i, count) CudaAtomicAdd(y + i, x[i] + by.x);
}

struct ShiftOp : OpKernel {
  using OpKernel::OpKernel;
  void Compute(OpKernelContext* context) override {
    const Tensor& x = context->input(0);
    Tensor* y;
    OP_REQUIRES_OK(context, context->allocate_output(0, x.shape(), &y));
    const Eigen::GpuDevice& gpu = context->eigen_device<Eigen::GpuDevice>();
    CudaLaunchConfig launch = GetCudaLaunchConfig(x.NumElements(), gpu);
    Shift<<<launch.block_count, launch.thread_per_block, 0, gpu.stream()>>>(
        x.NumElements(), make_int2(1, 0), x.flat<float>().data(), y->flat<float>().data());
  }
};

REGISTER_OP("Shift").Input("x: float").Output("y: float");
REGISTER_KERNEL_BUILDER(Name("Shift").Device(DEVICE_GPU), ShiftOp);
