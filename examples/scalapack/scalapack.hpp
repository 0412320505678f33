#pragma once

#include <cstddef>

// ScaLAPACK has no C header. These are the routines that the example calls; a Fortran one takes the length of each
// letter after its other arguments.
extern "C" {

void Cblacs_pinfo(int* rank, int* ranks);
void Cblacs_get(int context, int what, int* value);
void Cblacs_gridinit(int* context, const char* order, int rows, int cols);
void Cblacs_gridinfo(int context, int* rows, int* cols, int* row, int* col);
void Cigsum2d(int context, const char* scope, const char* topology, int m, int n, int* values, int leading, int to_row,
              int to_col);
void Cblacs_gridexit(int context);
void Cblacs_exit(int keeps_mpi);

int numroc_(const int* size, const int* block, const int* process, const int* first_process, const int* processes);
void descinit_(int* descriptor, const int* rows, const int* cols, const int* row_block, const int* col_block,
               const int* first_row_process, const int* first_col_process, const int* context, const int* leading,
               int* info);

void pdgemm_(const char* change_a, const char* change_b, const int* m, const int* n, const int* k, const double* alpha,
             const double* a, const int* ia, const int* ja, const int* descriptor_a, const double* b, const int* ib,
             const int* jb, const int* descriptor_b, const double* beta, double* c, const int* ic, const int* jc,
             const int* descriptor_c);
void pdgesv_(const int* n, const int* right_sides, double* a, const int* ia, const int* ja, const int* descriptor_a,
             int* pivots, double* b, const int* ib, const int* jb, const int* descriptor_b, int* info);
double pdlange_(const char* norm, const int* m, const int* n, const double* a, const int* ia, const int* ja,
                const int* descriptor_a, double* work, std::size_t norm_length);
}
