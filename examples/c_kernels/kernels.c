/* Softmax over contiguous rows, forward and backward, in float32 and in bfloat16. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static float from_bfloat16(uint16_t bits) {
    uint32_t wide = (uint32_t)bits << 16;
    float value;
    memcpy(&value, &wide, sizeof value);
    return value;
}

/* To nearest, and to even on a tie. Dropping the low bits instead would double the error. */
static uint16_t to_bfloat16(float value) {
    uint32_t wide;
    if (isnan(value)) return 0x7FC0;
    memcpy(&wide, &value, sizeof wide);
    return (uint16_t)((wide + 0x7FFF + ((wide >> 16) & 1)) >> 16);
}

#define SAME(value) (value)

/* Sums are kept in double, so that a long row loses nothing. */
#define KERNELS(NAME, TYPE, LOAD, STORE)                                                           \
    static float peak_##NAME(const TYPE *x, size_t length, double *total) {                        \
        float peak = -INFINITY;                                                                    \
        for (size_t i = 0; i < length; i++) peak = fmaxf(peak, LOAD(x[i]));                        \
        *total = 0;                                                                                \
        for (size_t i = 0; i < length; i++) *total += expf(LOAD(x[i]) - peak);                     \
        return peak;                                                                               \
    }                                                                                              \
                                                                                                   \
    void softmax_##NAME(const TYPE *x, TYPE *y, size_t rows, size_t length) {                      \
        for (; rows--; x += length, y += length) {                                                 \
            double total;                                                                          \
            float peak = peak_##NAME(x, length, &total);                                           \
            for (size_t i = 0; i < length; i++) y[i] = STORE(expf(LOAD(x[i]) - peak) / total);     \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    void softmax_backward_##NAME(const TYPE *g, const TYPE *x, TYPE *dx, size_t rows,              \
                                 size_t length) {                                                  \
        for (; rows--; g += length, x += length, dx += length) {                                   \
            double total, mean = 0;                                                                \
            float peak = peak_##NAME(x, length, &total);                                           \
            for (size_t i = 0; i < length; i++) mean += LOAD(g[i]) * expf(LOAD(x[i]) - peak) / total; \
            for (size_t i = 0; i < length; i++)                                                    \
                dx[i] = STORE(expf(LOAD(x[i]) - peak) / total * (LOAD(g[i]) - mean));              \
        }                                                                                          \
    }

KERNELS(float32, float, SAME, SAME)
KERNELS(bfloat16, uint16_t, from_bfloat16, to_bfloat16)
