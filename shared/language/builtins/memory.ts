import { extension, NEEDS } from '../needs';
import { functions, table } from './table';

const VECTORS = `
gentype{N} vload$1(size_t index, const gentype *p) | Reads $1 scalars from 'p + index * $1', which
  need not be aligned as a vector.
void vstore{N}(gentype$1 data, size_t index, gentype *p) | Writes $1 scalars to 'p + index * $1'.
float{,N} vload_half$1(size_t index, const half *p) | Reads halves as floats. Needs no 'cl_khr_fp16'.
void vstore_half{,N}(float$1 data, size_t index, half *p) | Writes floats as halves. Needs no
  'cl_khr_fp16'.
float{N} vloada_half$1(size_t index, const half *p) | 'vload_half$1' from an address aligned to the
  vector. Three components take the room of four.
void vstorea_half{N}(float$1 data, size_t index, half *p) | 'vstore_half$1' to an address aligned to
  the vector. Three components take the room of four.
event_t async_work_group_copy(gentype *dst, const gentype *src, size_t count, event_t event) | Starts
  a copy between global and local memory. The whole work-group must call it with the same arguments.
event_t async_work_group_strided_copy(gentype *dst, const gentype *src, size_t count, size_t stride,
  event_t event) | 'async_work_group_copy', stepping through the global side by 'stride' elements.
void wait_group_events(int count, event_t *events) | Waits for asynchronous copies to end.
void prefetch(const global gentype *p, size_t count) | A hint to bring elements into the cache.
`;

const ROUNDED_STORES = `
void vstore_half{,N}_{rte,rtz,rtp,rtn}(float$1 data, size_t index, half *p) | 'vstore_half$1' with
  '$2' rounding.
void vstorea_half{N}_{rte,rtz,rtp,rtn}(float$1 data, size_t index, half *p) | 'vstorea_half$1' with
  '$2' rounding.
`;

const atomics = (prefix: string, type: string) => `
${type} ${prefix}_{add,sub,min,max,and,or,xor}(volatile ${type} *p, ${type} value) | Applies '$1' to
  '*p' in one indivisible step, and returns what it held before.
${type} ${prefix}_inc(volatile ${type} *p) | Adds 1 indivisibly, and returns the old value.
${type} ${prefix}_dec(volatile ${type} *p) | Subtracts 1 indivisibly, and returns the old value.
${type} ${prefix}_xchg(volatile ${type} *p, ${type} value) | Stores 'value', and returns the old one.
${type} ${prefix}_cmpxchg(volatile ${type} *p, ${type} expected, ${type} value) | Stores 'value' only
  if '*p' is 'expected'. Returns the old value either way.
`;

const C11_ATOMICS = `
void atomic_store(volatile A *object, C value) | Writes indivisibly.
C atomic_load(volatile A *object) | Reads indivisibly.
C atomic_exchange(volatile A *object, C value) | Stores 'value', and returns the old one.
C atomic_fetch_{add,sub,min,max,and,or,xor}(volatile A *object, C operand) | Applies '$1' indivisibly,
  and returns the old value.
bool atomic_compare_exchange_strong(volatile A *object, C *expected, C value) | Stores 'value' if the
  object equals '*expected'. If not, updates '*expected' and returns false.
bool atomic_compare_exchange_weak(volatile A *object, C *expected, C value) | Like the strong form,
  but may fail for no reason: call it in a loop.
bool atomic_flag_test_and_set(volatile atomic_flag *flag) | Sets the flag, and says if it was set.
void atomic_flag_clear(volatile atomic_flag *flag) | Clears the flag.
`;

const EXPLICIT_ATOMICS = functions(C11_ATOMICS, NEEDS.modern).map((plain) => {
  const name = `${plain.name}_explicit`;
  const orders = plain.name.includes('compare') ? ['success', 'failure'] : ['order'];
  const open = plain.signatures[0]!.replace(plain.name, name).slice(0, -1);
  const ordered = [open, ...orders.map((order) => `memory_order ${order}`)].join(', ');
  const summary = `${plain.summary} Takes the memory order and, if you wish, the scope.`;
  return {
    ...plain,
    name,
    summary,
    signatures: [`${ordered})`, `${ordered}, memory_scope scope)`],
  };
});

const MODERN = `
void atomic_init(volatile A *object, C value) | Gives an atomic its first value. Not itself atomic.
void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) | Orders
  this work-item's memory accesses as seen within the scope.
`;

const ADDRESS_SPACES = `
gentype *to_{global,local,private}(gentype *p) | The pointer in $1 memory, or NULL if it points
  elsewhere.
cl_mem_fence_flags get_fence(gentype *p) | The fence flags for the memory that 'p' points into.
`;

const PIPES = `
int {read,write}_pipe(pipe gentype p, gentype *packet); int $1_pipe(pipe gentype p, reserve_id_t id,
  uint index, gentype *packet) | Does a $1 of one packet. Returns 0 on success.
reserve_id_t {,work_group_,sub_group_}reserve_{read,write}_pipe(pipe gentype p, uint count) | Sets
  aside packets to $2.
void {,work_group_,sub_group_}commit_{read,write}_pipe(pipe gentype p, reserve_id_t id) | Ends the $2s
  of a reservation.
bool is_valid_reserve_id(reserve_id_t id) | Whether a reservation succeeded.
uint get_pipe_num_packets(pipe gentype p) | How many packets the pipe held a moment ago.
uint get_pipe_max_packets(pipe gentype p) | How many packets the pipe can hold.
`;

const pixel = (suffix: string, type: string) => `
${type} read_image${suffix}(image_t image, sampler_t sampler, coordinate at); ${type}
  read_image${suffix}(image_t image, intn at) | Reads a pixel as '${type}', which must suit the image's
  channel type. Only a sampler makes reads outside the image safe.
void write_image${suffix}(image_t image, intn at, ${type} color) | Writes a pixel, which must lie inside
  the image.
`;

const IMAGES = `
int get_image_{width,height,depth}(image_t image) | The image's $1 in pixels.
int2 get_image_dim(image2d_t image); int4 get_image_dim(image3d_t image) | All the image's sizes.
size_t get_image_array_size(image_t image) | How many images the array holds.
int get_image_channel_data_type(image_t image) | A constant such as 'CLK_UNORM_INT8'.
int get_image_channel_order(image_t image) | A constant such as 'CLK_RGBA'.
`;

export const MEMORY_FUNCTIONS = [
  ...functions(VECTORS),
  ...table('function', ROUNDED_STORES, { rare: true }),
  ...functions(atomics('atomic', 'int')),
  ...functions(
    atomics('atom', 'gentype'),
    extension('cl_khr_global_int32_base_atomics', 'cl_khr_int64_base_atomics'),
  ),
  ...functions(C11_ATOMICS, NEEDS.modern),
  ...EXPLICIT_ATOMICS,
  ...functions(MODERN, NEEDS.modern),
  ...functions(ADDRESS_SPACES, NEEDS.generic),
  ...functions(PIPES, NEEDS.pipes),
  ...[pixel('f', 'float4'), pixel('i', 'int4'), pixel('ui', 'uint4'), IMAGES].flatMap((rows) =>
    functions(rows, NEEDS.images),
  ),
  ...functions(pixel('h', 'half4'), NEEDS.fp16),
  ...functions(
    'int get_image_num_mip_levels(image_t image) | How many mipmap levels the image has.',
    extension('cl_khr_mipmap_image'),
  ),
  ...functions(
    'int get_image_num_samples(image_t image) | How many samples each pixel has.',
    extension('cl_khr_gl_msaa_sharing'),
  ),
];
