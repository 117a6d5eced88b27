/* This file mocks NCCL, which sums gradients across GPUs. Like a kernel, a collective operation does nothing. */
#include "simulation.h"
#include "answers.h"

ZERO_IN(2)

static int create_communicators(void **communicators, int count) {
    while (count--) give_handle(communicators++);
    return SUCCESS;
}

const Replacement NCCL[] = {
    {"ncclCommInitRank*", give_handle},
    {"ncclCommInitAll", create_communicators},
    {"ncclCommGetAsyncError", zero_in_2},
    {},
};
