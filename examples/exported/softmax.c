/* A backend with no Python in it: softmax in float32, forward and backward. In this folder:

optest export softmax/float32 -o cases
cc -O2 softmax.c -o softmax -lm
./softmax cases
optest judge cases
*/
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "json.h"

/* The kernels. Each works on one row, whose elements lie `step` apart. */

static float peak_of(const float *x, size_t length, size_t step, double *total) {
    float peak = -INFINITY;
    for (size_t i = 0; i < length; i++) peak = fmaxf(peak, x[i * step]);
    *total = 0;
    for (size_t i = 0; i < length; i++) *total += expf(x[i * step] - peak);
    return peak;
}

static void forward(const float *x, float *y, size_t length, size_t step) {
    double total;
    float peak = peak_of(x, length, step, &total);
    for (size_t i = 0; i < length; i++) y[i * step] = expf(x[i * step] - peak) / total;
}

static void backward(const float *g, const float *x, float *dx, size_t length, size_t step) {
    double mean = 0;
    forward(x, dx, length, step);
    for (size_t i = 0; i < length; i++) mean += (double)g[i * step] * dx[i * step];
    for (size_t i = 0; i < length; i++) dx[i * step] *= g[i * step] - mean;
}

/* The files. An array is its elements and nothing else, so one fread or fwrite moves it. */

static const char *folder;

static void need(int holds, const char *what) {
    if (holds) return;
    perror(what);
    exit(1);
}

static FILE *open_file(Json name, const char *mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%.*s", folder, (int)strcspn(name + 1, "\""), name + 1);
    FILE *file = fopen(path, mode);
    need(file != NULL, path);
    return file;
}

/* With a zero after it, which ends a text. */
static void *read_file(Json name) {
    FILE *file = open_file(name, "rb");
    fseek(file, 0, SEEK_END);
    size_t size = ftell(file);
    void *content = calloc(size + 1, 1);
    rewind(file);
    need(content && fread(content, 1, size, file) == size, "read");
    fclose(file);
    return content;
}

static void write_file(Json name, const void *content, size_t size) {
    FILE *file = open_file(name, "wb");
    need(fwrite(content, 1, size, file) == size && !fclose(file), "write");
}

static Json file_of(Json call, const char *group, const char *name) {
    return json_get(json_get(json_get(call, group), name), "file");
}

/* Writes one call's result, and returns its status. */
static const char *answer(Json call) {
    if (!json_is(json_get(call, "op"), "softmax")) return "unsupported only softmax is written";
    if (!json_is(json_get(call, "dtype"), "float32")) return "unsupported only float32 is written";

    Json shape = json_get(json_get(json_get(call, "inputs"), "x"), "shape");
    long axis = atol(json_get(json_get(call, "attrs"), "axis")), rank = 0;
    size_t extents[64], outer = 1, inner = 1;
    for (Json extent = json_first(shape); extent; extent = json_next(extent)) extents[rank++] = atol(extent);
    if (axis < -rank || axis >= rank) return "error the axis is out of range";
    if (axis < 0) axis += rank;
    for (long i = 0; i < axis; i++) outer *= extents[i];
    for (long i = axis + 1; i < rank; i++) inner *= extents[i];

    size_t length = extents[axis], count = outer * length * inner;
    int is_grad = json_is(json_get(call, "check"), "grad");
    float *x = read_file(file_of(call, "inputs", "x"));
    float *g = is_grad ? read_file(file_of(call, "cotangents", "out")) : NULL;
    float *result = calloc(count + 1, sizeof *result);
    need(result != NULL, "calloc");
    for (size_t row = 0; length && row < outer * inner; row++) {
        size_t at = row / inner * length * inner + row % inner;
        if (is_grad) backward(g + at, x + at, result + at, length, inner);
        else forward(x + at, result + at, length, inner);
    }
    Json name = is_grad ? file_of(call, "gradients", "x") : file_of(call, "outputs", "out");
    write_file(name, result, count * sizeof *result);
    free(x), free(g), free(result);
    return "ok";
}

int main(int argc, char **argv) {
    folder = argc > 1 ? argv[1] : ".";
    char *text = read_file("\"manifest.json\"");
    Json manifest = strchr(text, '{'), format = json_get(manifest, "format");
    if (!format || atoi(format) != 1) return fputs("The manifest is not of format 1.\n", stderr), 1;
    for (Json call = json_first(json_get(manifest, "calls")); call; call = json_next(call)) {
        const char *status = answer(call);
        write_file(json_get(call, "status"), status, strlen(status));
    }
    free(text);
    return 0;
}
