// OpenMP's functions. Its pragmas are ignored, so a parallel region is read as one thread's.
#ifndef CUVET_OMP_H
#define CUVET_OMP_H

struct omp_lock_t {
  unsigned state;
};

extern "C" {
int omp_get_thread_num();
int omp_get_num_threads();
int omp_get_max_threads();
int omp_get_num_procs();
int omp_in_parallel();
void omp_set_num_threads(int threads);
void omp_set_dynamic(int isDynamic);
void omp_set_nested(int isNested);
double omp_get_wtime();
double omp_get_wtick();
void omp_init_lock(omp_lock_t *lock);
void omp_destroy_lock(omp_lock_t *lock);
void omp_set_lock(omp_lock_t *lock);
void omp_unset_lock(omp_lock_t *lock);
int omp_test_lock(omp_lock_t *lock);
}

#endif
