// Words that several threads update at once, on either back end.
#ifndef SPRIG_KERNELS_COMMON_TRAVERSAL_SHARED_WORDS_H
#define SPRIG_KERNELS_COMMON_TRAVERSAL_SHARED_WORDS_H

#include "kernels/runtime/portable.h"

// The first two return the word as it was.
#ifdef __CUDA_ARCH__
#define SP_ADD_INT32(word, x) atomicAdd(word, x)
#define SP_ADD_INT64(word, x) atomicAdd((unsigned long long *)(word), (unsigned long long)(x))
#define SP_LOAD(type, word) (*(const volatile type *)(word))
#define SP_STORE(type, word, x) (*(volatile type *)(word) = (x))
#else
#define SP_ADD_INT32(word, x) __atomic_fetch_add(word, x, __ATOMIC_RELAXED)
#define SP_ADD_INT64(word, x) __atomic_fetch_add(word, x, __ATOMIC_RELAXED)
#define SP_LOAD(type, word) __atomic_load_n(word, __ATOMIC_RELAXED)
#define SP_STORE(type, word, x) __atomic_store_n(word, x, __ATOMIC_RELAXED)
#endif

#endif
