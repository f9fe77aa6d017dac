// cuBLAS's routines on matrices. Sums are kept in doubles.
#include "runtime/cpu/libraries/Blas.h"

namespace cuvet::runtime::cpu {
namespace {

/// `rows` and `columns` are those after the operation.
template <class T> struct Matrix {
  T &operator()(std::int64_t row, std::int64_t column) const {
    return start[isTurned() ? column + (row * leading) : row + (column * leading)];
  }
  [[nodiscard]] bool isTurned() const { return operation != CUBLAS_OP_N; }
  [[nodiscard]] int storedRows() const { return isTurned() ? columns : rows; }
  /// A matrix whose factor is 0 is not read.
  [[nodiscard]] Operand as(Use use, bool isUsed = true) const {
    const std::uint64_t stored = isTurned() ? rows : columns;
    return {name,
            use,
            start,
            static_cast<std::uint64_t>(storedRows()),
            isUsed ? stored : 0,
            static_cast<std::uint64_t>(leading)};
  }
  void check(BlasCall &call) const {
    call.requireOperation(operation);
    call.requireSizes({rows, columns});
    call.requireLeading(name, leading, storedRows());
  }

  const char *name;
  T *start;
  int rows;
  int columns;
  int leading;
  cublasOperation_t operation = CUBLAS_OP_N;
};

/// Where each matrix of a batch is: at an entry of an array on the device, or a stride further on.
template <class T> struct Batch {
  [[nodiscard]] Matrix<T> operator[](int index) const {
    Matrix<T> matrix = first;
    matrix.start = isListed ? list[index] : first.start + (index * stride);
    return matrix;
  }
  [[nodiscard]] Operand listOf(int count) const {
    return {first.name, Use::Read, list, isListed ? static_cast<std::uint64_t>(count) : 0};
  }

  Matrix<T> first;
  long long stride = 0;
  bool isListed = false;
  T *const *list = nullptr;
};

template <class T> Use useOfResult(T beta) { return beta == 0 ? Use::Write : Use::Update; }

template <class T> void update(T &result, T alpha, double sum, T beta) {
  result = static_cast<T>((alpha * sum) + (beta == 0 ? 0 : double{beta} * result));
}

template <class T>
void multiply(T alpha, const Matrix<const T> &a, const Matrix<const T> &b, T beta,
              const Matrix<T> &c) {
  const std::size_t rows = c.rows;
  const int depth = alpha == 0 ? 0 : a.columns;
  // The innermost loop then runs down a column, however A is stored.
  std::vector<T> packed(rows * depth);
  for (int inner = 0; inner < depth; ++inner)
    for (int row = 0; row < c.rows; ++row)
      packed[(inner * rows) + row] = a(row, inner);
  std::vector<double> sums;
  for (int column = 0; column < c.columns; ++column) {
    sums.assign(rows, 0);
    for (int inner = 0; inner < depth; ++inner) {
      const double factor = b(inner, column);
      const T *ofA = packed.data() + (inner * rows);
      for (std::size_t row = 0; row < rows; ++row)
        sums[row] += factor * ofA[row];
    }
    for (int row = 0; row < c.rows; ++row)
      update(c(row, column), alpha, sums[row], beta);
  }
}

template <class T>
cublasStatus_t gemm(BlasCall call, const T *alphaAt, const Batch<const T> &a,
                    const Batch<const T> &b, const T *betaAt, const Batch<T> &c, int count) {
  a.first.check(call);
  b.first.check(call);
  c.first.check(call);
  call.requireSizes({count});
  if (c.first.rows == 0 || c.first.columns == 0)
    return call.status;
  return call.run([=, ofProduct = call.factor("alpha", alphaAt),
                   ofResult = call.factor("beta", betaAt)](const Routine &routine) {
    const auto alpha = ofProduct.in(routine);
    const auto beta = ofResult.in(routine);
    if (!alpha || !beta || !routine.admit({a.listOf(count), b.listOf(count), c.listOf(count)}))
      return;
    for (int index = 0; index < count && device().fault == cudaSuccess; ++index)
      if (routine.admit({a[index].as(Use::Read, *alpha != 0), b[index].as(Use::Read, *alpha != 0),
                         c[index].as(useOfResult(*beta))}))
        multiply(*alpha, a[index], b[index], *beta, c[index]);
  });
}

template <class T>
cublasStatus_t gemv(BlasCall call, const T *alphaAt, Matrix<const T> a, const T *first, int step,
                    const T *betaAt, T *result, int resultStep) {
  if (a.isTurned())
    std::swap(a.rows, a.columns);
  a.check(call);
  call.require(step != 0 && resultStep != 0, "a vector's step is 0");
  if (a.rows == 0 || a.columns == 0)
    return call.status;
  return call.run([=, ofProduct = call.factor("alpha", alphaAt),
                   ofResult = call.factor("beta", betaAt)](const Routine &routine) {
    const auto alpha = ofProduct.in(routine);
    const auto beta = ofResult.in(routine);
    const Vector x(first, alpha == 0 ? 0 : a.columns, step);
    const Vector y(result, a.rows, resultStep);
    if (!alpha || !beta ||
        !routine.admit(
            {a.as(Use::Read, *alpha != 0), x.as("x", Use::Read), y.as("y", useOfResult(*beta))}))
      return;
    std::vector<double> sums(a.rows);
    for (int column = 0; column < x.count; ++column)
      for (int row = 0; row < a.rows; ++row)
        sums[row] += double{a(row, column)} * x[column];
    for (int row = 0; row < a.rows; ++row)
      update(y[row], *alpha, sums[row], *beta);
  });
}

template <class T>
cublasStatus_t ger(BlasCall call, const T *alphaAt, Vector<const T> x, Vector<const T> y,
                   const Matrix<T> &a) {
  a.check(call);
  call.require(x.step != 0 && y.step != 0, "a vector's step is 0");
  if (a.rows == 0 || a.columns == 0)
    return call.status;
  return call.run([=, ofProduct = call.factor("alpha", alphaAt)](const Routine &routine) {
    const T alpha = ofProduct.in(routine).value_or(0);
    if (alpha == 0 ||
        !routine.admit({x.as("x", Use::Read), y.as("y", Use::Read), a.as(Use::Update)}))
      return;
    for (int column = 0; column < a.columns; ++column)
      for (int row = 0; row < a.rows; ++row)
        update<T>(a(row, column), alpha, double{x[row]} * y[column], 1);
  });
}

template <class T>
cublasStatus_t geam(BlasCall call, const T *alphaAt, const Matrix<const T> &a, const T *betaAt,
                    const Matrix<const T> &b, const Matrix<T> &c) {
  for (const Matrix<const T> &term : {a, b}) {
    term.check(call);
    call.require(term.start != c.start || (!term.isTurned() && term.leading == c.leading),
                 join("'C' is also '", term.name,
                      "', which is transposed or has another leading dimension"));
  }
  c.check(call);
  return call.run([=, ofA = call.factor("alpha", alphaAt),
                   ofB = call.factor("beta", betaAt)](const Routine &routine) {
    const auto alpha = ofA.in(routine);
    const auto beta = ofB.in(routine);
    if (!alpha || !beta ||
        !routine.admit(
            {a.as(Use::Read, *alpha != 0), b.as(Use::Read, *beta != 0), c.as(Use::Write)}))
      return;
    for (int column = 0; column < c.columns; ++column)
      for (int row = 0; row < c.rows; ++row)
        c(row, column) =
            (*alpha == 0 ? 0 : *alpha * a(row, column)) + (*beta == 0 ? 0 : *beta * b(row, column));
  });
}

/// A batch whose type of element is given at run time.
struct Untyped {
  template <class T> [[nodiscard]] Batch<T> as() const {
    return {{name, pointerTo<T>(start), rows, columns, leading, operation}, stride};
  }

  const char *name;
  Address start;
  cudaDataType type;
  int rows;
  int columns;
  int leading;
  cublasOperation_t operation;
  long long stride;
};

/// The faster kinds of arithmetic on floats only allow cuBLAS to round more.
bool isOfType(cublasComputeType_t precision, cudaDataType type) {
  return type == CUDA_R_64F
             ? precision == CUBLAS_COMPUTE_64F
             : precision == CUBLAS_COMPUTE_32F || precision == CUBLAS_COMPUTE_32F_PEDANTIC ||
                   precision >= CUBLAS_COMPUTE_32F_FAST_16F;
}
bool isOfType(cudaDataType precision, cudaDataType type) { return precision == type; }

cublasStatus_t gemmUntyped(Entry entry, cublasHandle_t handle, const void *alpha, const Untyped &a,
                           const Untyped &b, const void *beta, const Untyped &c, int count,
                           auto precision) {
  if (a.type != c.type || b.type != c.type || (c.type != CUDA_R_32F && c.type != CUDA_R_64F) ||
      !isOfType(precision, c.type))
    LibraryCall(entry).lacks(join(entry.name, " for other types than all float or all double"));
  const auto run = [&]<class T>(T /*zero*/) {
    return gemm({entry, handle}, static_cast<const T *>(alpha), a.as<const T>(), b.as<const T>(),
                static_cast<const T *>(beta), c.as<T>(), count);
  };
  return c.type == CUDA_R_32F ? run(0.0F) : run(0.0);
}

} // namespace
} // namespace cuvet::runtime::cpu

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define CUVET_PRODUCT                                                                              \
  cublasHandle_t handle, cublasOperation_t forA, cublasOperation_t forB, int m, int n, int k

#define CUVET_ROUTINES(T, letter)                                                                  \
  cublasStatus_t cublas##letter##gemm_v2(CUVET_PRODUCT, const T *alpha, const T *a, int lda,       \
                                         const T *b, int ldb, const T *beta, T *c, int ldc) {      \
    return gemm<T>({CUVET_ENTRY, handle}, alpha, {{"A", a, m, k, lda, forA}},                      \
                   {{"B", b, k, n, ldb, forB}}, beta, {{"C", c, m, n, ldc}}, 1);                   \
  }                                                                                                \
  cublasStatus_t cublas##letter##gemmBatched(CUVET_PRODUCT, const T *alpha, const T *const *a,     \
                                             int lda, const T *const *b, int ldb, const T *beta,   \
                                             T *const *c, int ldc, int batches) {                  \
    return gemm<T>({CUVET_ENTRY, handle}, alpha, {{"A", nullptr, m, k, lda, forA}, 0, true, a},    \
                   {{"B", nullptr, k, n, ldb, forB}, 0, true, b}, beta,                            \
                   {{"C", nullptr, m, n, ldc}, 0, true, c}, batches);                              \
  }                                                                                                \
  cublasStatus_t cublas##letter##gemmStridedBatched(                                               \
      CUVET_PRODUCT, const T *alpha, const T *a, int lda, long long strideA, const T *b, int ldb,  \
      long long strideB, const T *beta, T *c, int ldc, long long strideC, int batches) {           \
    return gemm<T>({CUVET_ENTRY, handle}, alpha, {{"A", a, m, k, lda, forA}, strideA},             \
                   {{"B", b, k, n, ldb, forB}, strideB}, beta, {{"C", c, m, n, ldc}, strideC},     \
                   batches);                                                                       \
  }                                                                                                \
  cublasStatus_t cublas##letter##gemv_v2(cublasHandle_t handle, cublasOperation_t forA, int m,     \
                                         int n, const T *alpha, const T *a, int lda, const T *x,   \
                                         int incx, const T *beta, T *y, int incy) {                \
    return gemv<T>({CUVET_ENTRY, handle}, alpha, {"A", a, m, n, lda, forA}, x, incx, beta, y,      \
                   incy);                                                                          \
  }                                                                                                \
  cublasStatus_t cublas##letter##ger_v2(cublasHandle_t handle, int m, int n, const T *alpha,       \
                                        const T *x, int incx, const T *y, int incy, T *a,          \
                                        int lda) {                                                 \
    return ger<T>({CUVET_ENTRY, handle}, alpha, {x, m, incx}, {y, n, incy}, {"A", a, m, n, lda});  \
  }                                                                                                \
  cublasStatus_t cublas##letter##geam(                                                             \
      cublasHandle_t handle, cublasOperation_t forA, cublasOperation_t forB, int m, int n,         \
      const T *alpha, const T *a, int lda, const T *beta, const T *b, int ldb, T *c, int ldc) {    \
    return geam<T>({CUVET_ENTRY, handle}, alpha, {"A", a, m, n, lda, forA}, beta,                  \
                   {"B", b, m, n, ldb, forB}, {"C", c, m, n, ldc});                                \
  }

#define CUVET_UNTYPED(count, strideA, strideB, strideC)                                            \
  gemmUntyped(CUVET_ENTRY, handle, alpha, {"A", addressOf(a), ofA, m, k, lda, forA, strideA},      \
              {"B", addressOf(b), ofB, k, n, ldb, forB, strideB}, beta,                            \
              {"C", addressOf(c), ofC, m, n, ldc, CUBLAS_OP_N, strideC}, count, precision)
#define CUVET_MIXED_PRODUCTS(Precision)                                                            \
  cublasStatus_t cublasGemmEx(CUVET_PRODUCT, const void *alpha, const void *a, cudaDataType ofA,   \
                              int lda, const void *b, cudaDataType ofB, int ldb, const void *beta, \
                              void *c, cudaDataType ofC, int ldc, Precision precision,             \
                              cublasGemmAlgo_t) {                                                  \
    return CUVET_UNTYPED(1, 0, 0, 0);                                                              \
  }                                                                                                \
  cublasStatus_t cublasGemmStridedBatchedEx(                                                       \
      CUVET_PRODUCT, const void *alpha, const void *a, cudaDataType ofA, int lda,                  \
      long long strideA, const void *b, cudaDataType ofB, int ldb, long long strideB,              \
      const void *beta, void *c, cudaDataType ofC, int ldc, long long strideC, int batches,        \
      Precision precision, cublasGemmAlgo_t) {                                                     \
    return CUVET_UNTYPED(batches, strideA, strideB, strideC);                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUVET_ROUTINES(float, S)
CUVET_ROUTINES(double, D)
CUVET_MIXED_PRODUCTS(cublasComputeType_t)
CUVET_MIXED_PRODUCTS(cudaDataType)
