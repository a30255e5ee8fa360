import { NEEDS } from '../needs';
import { table } from './table';

const KEYWORDS = `
{__,}kernel | Marks a function that the host can launch. It must return 'void'.
{__,}global | Memory that all work-items and the host share: a buffer.
{__,}local | Fast memory that one work-group shares. It starts with no defined contents.
{__,}constant | Read-only memory that all work-items share. Small, and often cached.
{__,}private | Memory of one work-item. The default for variables.
{__,}read_only | The kernel only reads this image or pipe. The default.
{__,}write_only | The kernel only writes this image or pipe.
const | It can't be changed through this name.
restrict | A promise that no other pointer reaches the same memory, which frees the optimizer.
volatile | Every access really happens. It does not make one atomic.
inline | A hint to put the body at each call. With 'static', it links on every driver.
static | Private to this program.
sizeof | The size of a type or a value in bytes.
vec_step | How many components a type has room for: 4 for a 'float3', 1 for a scalar.
__attribute__ | Attaches attributes: '__attribute__((name(arguments)))'.
{break,case,continue,default,do,else,enum,extern,for,goto,if,return,signed,struct,switch,typedef,union,unsigned,while}
`;

const ATTRIBUTES = `
reqd_work_group_size(x, y, z) | The kernel runs at this local size only, and is compiled for it.
work_group_size_hint(x, y, z) | The local size that the kernel will probably get.
vec_type_hint(type) | The type that most of the kernel's arithmetic uses, for the vectorizer.
intel_reqd_sub_group_size(size) | Fixes the size of sub-groups on Intel's drivers.
opencl_unroll_hint(count) | Asks to unroll the loop that follows. 1 forbids it.
aligned(bytes) | The least alignment of a type, a variable or a field.
packed | Leaves out the padding between fields.
endian(which) | The byte order behind a pointer: 'host' or 'device'.
nosvm | The pointer does not lead into shared virtual memory.
always_inline | Puts the function's body at each call.
noinline | Keeps the function as a call.
overloadable | Lets functions share a name, on compilers built from Clang.
`;

export const KEYWORD_ENTRIES = [
  ...table('keyword', KEYWORDS),
  ...table('keyword', '{__,}read_write | The kernel reads and writes this image.', {
    need: NEEDS.readWriteImages,
  }),
  ...table('keyword', '{__,}generic | A pointer into global, local or private memory.', {
    need: NEEDS.generic,
  }),
  ...table('keyword', 'pipe | A queue of packets between kernels.', { need: NEEDS.pipes }),
  ...table('attribute', ATTRIBUTES),
];
