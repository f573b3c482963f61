// MPI. Its calls matter because they read and write the memory that they are given.
#pragma once

// clang-format off
#define MPI_VERSION 4
#define MPI_SUBVERSION 0
using MPI_Comm = int; using MPI_Datatype = int; using MPI_Op = int; using MPI_Request = int;
using MPI_Group = int; using MPI_Info = int; using MPI_Win = int; using MPI_Errhandler = int;
using MPI_File = struct MPI_FileHandle*; using MPI_Offset = long long; using MPI_Count = long long;
using MPI_Aint = long; using MPI_Fint = int;
struct MPI_Status { int MPI_SOURCE, MPI_TAG, MPI_ERROR; };
using MPI_User_function = void(void*, void*, int*, MPI_Datatype*);
enum {
  MPI_SUCCESS, MPI_IDENT, MPI_CONGRUENT, MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED,
  MPI_THREAD_MULTIPLE, MPI_MAX_PROCESSOR_NAME = 256, MPI_MAX_ERROR_STRING = 256
};
extern const int MPI_COMM_WORLD, MPI_COMM_SELF, MPI_COMM_NULL, MPI_COMM_TYPE_SHARED, MPI_GROUP_EMPTY,
    MPI_REQUEST_NULL,
    MPI_INFO_NULL, MPI_DATATYPE_NULL, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_PROC_NULL, MPI_UNDEFINED, MPI_TAG_UB,
    MPI_BYTE, MPI_CHAR, MPI_SIGNED_CHAR, MPI_UNSIGNED_CHAR, MPI_SHORT, MPI_UNSIGNED_SHORT, MPI_INT,
    MPI_UNSIGNED, MPI_LONG, MPI_UNSIGNED_LONG, MPI_LONG_LONG, MPI_LONG_LONG_INT, MPI_UNSIGNED_LONG_LONG,
    MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE, MPI_C_BOOL, MPI_CXX_BOOL, MPI_INT8_T, MPI_INT16_T, MPI_INT32_T,
    MPI_INT64_T, MPI_UINT8_T, MPI_UINT16_T, MPI_UINT32_T, MPI_UINT64_T, MPI_2INT, MPI_FLOAT_INT,
    MPI_DOUBLE_INT, MPI_COMPLEX, MPI_DOUBLE_COMPLEX, MPI_C_DOUBLE_COMPLEX, MPI_PACKED, MPI_SUM, MPI_PROD,
    MPI_MIN, MPI_MAX, MPI_MINLOC, MPI_MAXLOC, MPI_LAND, MPI_LOR, MPI_BAND, MPI_BOR, MPI_BXOR, MPI_ORDER_C,
    MPI_ORDER_FORTRAN, MPI_MODE_CREATE, MPI_MODE_RDONLY, MPI_MODE_WRONLY, MPI_MODE_RDWR, MPI_MODE_APPEND,
    MPI_MODE_EXCL, MPI_MODE_UNIQUE_OPEN, MPI_SEEK_SET, MPI_SEEK_CUR, MPI_SEEK_END, MPI_ERRORS_RETURN;
extern MPI_Status *const MPI_STATUS_IGNORE, *const MPI_STATUSES_IGNORE;
extern void* const MPI_IN_PLACE;
double MPI_Wtime(), MPI_Wtick();
[[noreturn]] int MPI_Abort(MPI_Comm, int);
int MPI_Init(...), MPI_Init_thread(...), MPI_Initialized(...), MPI_Finalize(), MPI_Finalized(...),
    MPI_Get_processor_name(...), MPI_Error_string(...), MPI_Barrier(...), MPI_Ibarrier(...),
    MPI_Comm_rank(...), MPI_Comm_size(...), MPI_Comm_dup(...), MPI_Comm_free(...), MPI_Comm_split(...),
    MPI_Comm_split_type(...), MPI_Comm_compare(...), MPI_Comm_group(...), MPI_Comm_create(...),
    MPI_Comm_get_attr(...), MPI_Group_incl(...), MPI_Group_free(...), MPI_Cart_create(...),
    MPI_Cart_coords(...), MPI_Cart_rank(...), MPI_Cart_shift(...), MPI_Cart_get(...), MPI_Cart_sub(...),
    MPI_Dims_create(...), MPI_Send(...), MPI_Ssend(...), MPI_Rsend(...), MPI_Isend(...), MPI_Issend(...),
    MPI_Recv(...), MPI_Irecv(...), MPI_Sendrecv(...), MPI_Sendrecv_replace(...), MPI_Send_init(...),
    MPI_Recv_init(...), MPI_Start(...), MPI_Startall(...), MPI_Request_free(...), MPI_Cancel(...),
    MPI_Probe(...), MPI_Iprobe(...), MPI_Get_count(...), MPI_Wait(...), MPI_Waitall(...), MPI_Waitany(...),
    MPI_Waitsome(...), MPI_Test(...), MPI_Testall(...), MPI_Testany(...), MPI_Bcast(...), MPI_Ibcast(...),
    MPI_Reduce(...), MPI_Ireduce(...), MPI_Allreduce(...), MPI_Iallreduce(...), MPI_Reduce_scatter(...),
    MPI_Reduce_scatter_block(...), MPI_Scan(...), MPI_Exscan(...), MPI_Gather(...), MPI_Gatherv(...),
    MPI_Allgather(...), MPI_Allgatherv(...), MPI_Scatter(...), MPI_Scatterv(...), MPI_Alltoall(...),
    MPI_Alltoallv(...), MPI_Op_create(...), MPI_Op_free(...), MPI_Type_size(...), MPI_Type_contiguous(...),
    MPI_Type_vector(...), MPI_Type_create_struct(...), MPI_Type_create_subarray(...), MPI_Type_commit(...),
    MPI_Type_free(...), MPI_Get_address(...), MPI_File_open(...), MPI_File_close(...), MPI_File_delete(...),
    MPI_File_seek(...), MPI_File_get_position(...), MPI_File_set_view(...), MPI_File_read(...),
    MPI_File_read_all(...), MPI_File_read_at(...), MPI_File_read_at_all(...), MPI_File_write(...),
    MPI_File_write_all(...), MPI_File_write_at(...), MPI_File_write_at_all(...);
// clang-format on
