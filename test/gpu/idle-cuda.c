// A stand-in for a GPU that accepts all work and does none, preloaded in front of CUDA's libraries. Memory is the
// host's, and copies are real; kernels and matrix products return at once. The real CUDA provider then places nodes by
// its own kernel registry and makes every check that it makes on the host. No number that comes out means anything.
#include <cuda_runtime_api.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GIGABYTE (1UL << 30)

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
  // An A10, a common card in servers.
  *properties = (struct cudaDeviceProp){
      .name = "Idle GPU",
      .major = 8,
      .minor = 6,
      .totalGlobalMem = 24 * GIGABYTE,
      .multiProcessorCount = 72,
      .warpSize = 32,
      .maxThreadsPerBlock = 1024,
      .maxThreadsPerMultiProcessor = 1536,
      .maxThreadsDim = {1024, 1024, 64},
      .maxGridSize = {2147483647, 65535, 65535},
      .sharedMemPerBlock = 49152,
      .sharedMemPerBlockOptin = 101376,
      .sharedMemPerMultiprocessor = 102400,
  };
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
  *free = *total = 24 * GIGABYTE;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
  *status = cudaStreamCaptureStatusNone;
  return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  function(data);
  return cudaSuccess;
}

// With IDLE_CUDA_FULL set, the GPU has no memory to give.
cudaError_t cudaMalloc(void **memory, size_t bytes) {
  if (getenv("IDLE_CUDA_FULL")) return cudaErrorMemoryAllocation;
  return cudaMallocHost(memory, bytes);
}

cudaError_t cudaMallocHost(void **memory, size_t bytes) {
  return posix_memalign(memory, 256, bytes) ? cudaErrorMemoryAllocation : cudaSuccess;
}

cudaError_t cudaFree(void *memory) {
  free(memory);
  return cudaSuccess;
}

cudaError_t cudaFreeHost(void *memory) { return cudaFree(memory); }

// Once the file that IDLE_CUDA_BROKEN names exists, the GPU has stopped working.
cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) {
  const char *sign = getenv("IDLE_CUDA_BROKEN");
  if (sign && access(sign, F_OK) == 0) return cudaErrorLaunchFailure;
  memmove(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpy(to, from, bytes, kind);
}

// The label gives each its name without meeting the header's prototype.
#define SUCCEED(name)                  \
  int idle_##name(void) __asm__(#name); \
  int idle_##name(void) { return 0; }

#define CREATE(name)                             \
  int idle_##name(void **handle) __asm__(#name); \
  int idle_##name(void **handle) {               \
    *handle = malloc(1);                         \
    return 0;                                    \
  }

CREATE(cudaStreamCreate)
CREATE(cudaStreamCreateWithFlags)
CREATE(cudaEventCreate)
CREATE(cudaEventCreateWithFlags)
CREATE(cublasCreate_v2)
CREATE(cublasLtCreate)
CREATE(cudnnCreate)

SUCCEED(cudaSetDevice)
SUCCEED(cudaDeviceSynchronize)
SUCCEED(cudaGetLastError)
SUCCEED(cudaPeekAtLastError)
SUCCEED(cudaStreamDestroy)
SUCCEED(cudaStreamSynchronize)
SUCCEED(cudaStreamWaitEvent)
SUCCEED(cudaEventDestroy)
SUCCEED(cudaEventRecord)
SUCCEED(cudaEventSynchronize)
SUCCEED(cudaMemset)
SUCCEED(cudaMemsetAsync)
SUCCEED(cudaMemcpy2DAsync)
SUCCEED(cudaFuncSetAttribute)
SUCCEED(cudaLaunchKernel)
SUCCEED(cudaLaunchKernelExC)
SUCCEED(__cudaGetKernel)
SUCCEED(__cudaLaunchKernel)
SUCCEED(__cudaPushCallConfiguration)
SUCCEED(__cudaPopCallConfiguration)
SUCCEED(cublasDestroy_v2)
SUCCEED(cublasLtDestroy)
SUCCEED(cublasSetStream_v2)
SUCCEED(cublasGetMathMode)
SUCCEED(cublasSetMathMode)
SUCCEED(cublasSgeam)
SUCCEED(cublasSgemm_v2)
SUCCEED(cublasSgemmBatched)
SUCCEED(cublasSgemmStridedBatched)
SUCCEED(cudnnDestroy)
SUCCEED(cudnnSetStream)
