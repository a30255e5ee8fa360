import { extension, NEEDS } from '../needs';
import { functions } from './table';

const WORK_ITEMS = `
size_t get_global_id(uint dimension) | This work-item's index in the whole launch, offset included.
size_t get_global_size(uint dimension) | How many work-items the launch has along a dimension.
size_t get_global_offset(uint dimension) | Where the global indices start.
size_t get_local_id(uint dimension) | This work-item's index within its work-group.
size_t get_local_size(uint dimension) | How many work-items this work-group has along a dimension.
size_t get_group_id(uint dimension) | This work-group's index.
size_t get_num_groups(uint dimension) | How many work-groups the launch has along a dimension.
uint get_work_dim() | How many dimensions the launch has: 1, 2 or 3.
void barrier(cl_mem_fence_flags flags) | Waits for the whole work-group, and makes its writes to the
  flagged memory visible within it. Every work-item of the group must reach this same call.
void mem_fence(cl_mem_fence_flags flags) | Keeps this work-item's earlier reads and writes ahead of
  its later ones. It waits for no other work-item.
void {read,write}_mem_fence(cl_mem_fence_flags flags) | 'mem_fence' for $1s alone.
int printf(constant char *format, ...) | Prints once the kernel ends. '%v4hlf' prints a 'float4'.
`;

const MODERN = `
size_t get_global_linear_id() | The global index counted across all dimensions, from 0.
size_t get_local_linear_id() | The local index counted across all dimensions.
size_t get_enqueued_local_size(uint dimension) | The local size that the host asked for. The last
  work-group of a non-uniform launch is smaller.
void work_group_barrier(cl_mem_fence_flags flags); void work_group_barrier(cl_mem_fence_flags flags,
  memory_scope scope) | 'barrier', with a choice of who sees the writes.
gentype ctz(gentype x) | How many zero bits stand below the lowest one.
`;

const collectives = (prefix: string, group: string) => `
int ${prefix}_{all,any}(int predicate) | Whether the predicate holds for $1 of the ${group}.
gentype ${prefix}_broadcast(gentype x, size_t id) | Gives the whole ${group} the 'x' of one of its
  work-items.
gentype ${prefix}_reduce_{add,min,max}(gentype x) | Combines the 'x' of the whole ${group} with
  '$1'. All of it must make this call.
gentype ${prefix}_scan_inclusive_{add,min,max}(gentype x) | The running '$1' over the ${group}, up
  to and with this work-item.
gentype ${prefix}_scan_exclusive_{add,min,max}(gentype x) | The running '$1' over the work-items of
  the ${group} that come before this one.
`;

const SUB_GROUPS = `
uint get_sub_group_size() | How many work-items this sub-group has.
uint get_max_sub_group_size() | The size of the largest sub-group of the launch.
uint get_num_sub_groups() | How many sub-groups this work-group has.
uint get_enqueued_num_sub_groups() | How many sub-groups a full work-group has.
uint get_sub_group_id() | This sub-group's index within its work-group.
uint get_sub_group_local_id() | This work-item's index within its sub-group.
void sub_group_barrier(cl_mem_fence_flags flags); void sub_group_barrier(cl_mem_fence_flags flags,
  memory_scope scope) | 'barrier' for the sub-group alone.
`;

const OPERATIONS = '{add,mul,min,max,and,or,xor,logical_and,logical_or,logical_xor}';

/** By what follows `cl_khr_subgroup_`. */
const SUB_GROUP_EXTENSIONS = {
  non_uniform_vote: `
int sub_group_elect() | True in just one active work-item of the sub-group.
int sub_group_non_uniform_{all,any}(int predicate) | Whether it holds for $1 of the active work-items.
int sub_group_non_uniform_all_equal(gentype x) | Whether the active work-items agree on 'x'.`,
  ballot: `
gentype sub_group_non_uniform_broadcast(gentype x, uint id) | The 'x' of one active work-item.
gentype sub_group_broadcast_first(gentype x) | The 'x' of the first active work-item.
uint4 sub_group_ballot(int predicate) | A bit for each work-item, set where the predicate holds.
int sub_group_inverse_ballot(uint4 bits) | This work-item's bit of a ballot.
int sub_group_ballot_bit_extract(uint4 bits, uint id) | One work-item's bit of a ballot.
uint sub_group_ballot_bit_count(uint4 bits) | How many bits of a ballot are set.
uint sub_group_ballot_{inclusive,exclusive}_scan(uint4 bits) | The $1 count of set bits up to this
  work-item.
uint sub_group_ballot_find_{lsb,msb}(uint4 bits) | The work-item at the $1 among the set bits.
uint4 get_sub_group_{eq,ge,gt,le,lt}_mask() | The ballot of the ids that compare '$1' to this one.`,
  non_uniform_arithmetic: `
gentype sub_group_non_uniform_{reduce,scan_inclusive,scan_exclusive}_${OPERATIONS}(gentype x) | A
  '$1' with '$2' over the active work-items of the sub-group.`,
  shuffle: `
gentype sub_group_shuffle(gentype x, uint id) | The 'x' of another work-item of the sub-group.
gentype sub_group_shuffle_xor(gentype x, uint mask) | The 'x' of the work-item at 'id ^ mask'.`,
  shuffle_relative: `
gentype sub_group_shuffle_up(gentype x, uint delta) | The 'x' of the work-item at 'id - delta'.
gentype sub_group_shuffle_down(gentype x, uint delta) | The 'x' of the work-item at 'id + delta'.`,
  clustered_reduce: `
gentype sub_group_clustered_reduce_${OPERATIONS}(gentype x, uint size) | Combines each run of 'size'
  work-items with '$1'.`,
  rotate: `
gentype sub_group_rotate(gentype x, int delta) | The 'x' of the work-item 'delta' further on, wrapping.
gentype sub_group_clustered_rotate(gentype x, int delta, uint size) | 'sub_group_rotate' within each
  run of 'size' work-items.`,
};

const ENQUEUE = `
int enqueue_kernel(queue_t queue, kernel_enqueue_flags_t flags, ndrange_t range, block); int
  enqueue_kernel(queue_t queue, kernel_enqueue_flags_t flags, ndrange_t range, uint waits,
  const clk_event_t *wait_list, clk_event_t *done, block) | Launches a block from the device.
int enqueue_marker(queue_t queue, uint waits, const clk_event_t *wait_list, clk_event_t *done) | Makes
  an event that completes once the listed ones have.
queue_t get_default_queue() | The device's default queue.
ndrange_t ndrange_1D(size_t global); ndrange_t ndrange_1D(size_t global, size_t local); ndrange_t
  ndrange_1D(size_t offset, size_t global, size_t local) | The sizes of a launch in one dimension.
ndrange_t ndrange_{2,3}D(const size_t global[$1]); ndrange_t ndrange_$1D(const size_t global[$1],
  const size_t local[$1]) | The sizes of a launch in $1 dimensions.
uint get_kernel_work_group_size(block) | The largest work-group for a block.
uint get_kernel_preferred_work_group_size_multiple(block) | What a block's local size is best a
  multiple of.
uint get_kernel_sub_group_count_for_ndrange(ndrange_t range, block) | Sub-groups in a work-group.
uint get_kernel_max_sub_group_size_for_ndrange(ndrange_t range, block) | The largest sub-group.
void retain_event(clk_event_t event) | Adds a reference to an event.
void release_event(clk_event_t event) | Gives up a reference to an event.
clk_event_t create_user_event() | An event that the kernel itself will complete.
void set_user_event_status(clk_event_t event, int status) | Completes or fails a user event.
bool is_valid_event(clk_event_t event) | Whether the event exists.
void capture_event_profiling_info(clk_event_t event, clk_profiling_info name, global void *value) |
  Stores the command's times once it ends.
`;

export const WORK_FUNCTIONS = [
  ...functions(WORK_ITEMS),
  ...functions(MODERN, NEEDS.modern),
  ...functions(collectives('work_group', 'work-group'), NEEDS.collectives),
  ...functions(SUB_GROUPS, NEEDS.subGroups),
  ...functions(collectives('sub_group', 'sub-group'), NEEDS.subGroups),
  ...Object.entries(SUB_GROUP_EXTENSIONS).flatMap(([name, rows]) =>
    functions(rows, extension(`cl_khr_subgroup_${name}`)),
  ),
  ...functions(ENQUEUE, NEEDS.enqueue),
];
