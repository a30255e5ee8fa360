import { FUNCTIONS } from '../../../../../shared/expression/functions';
import { inAscii, wordSet, type Escape } from '../names';
import { library } from './library';

const KEYWORDS = wordSet(`
  alignas alignof asm auto bool break case char const constexpr continue default do double else
  enum extern false float for goto if inline int long nullptr register restrict return short signed
  sizeof static static_assert struct switch thread_local true typedef typeof typeof_unqual union
  unsigned void volatile while`);

/** Of the compiler, and of the headers that the program includes. */
const MACROS = wordSet(`
  BUFSIZ BYTE_ORDER EOF EXIT_FAILURE EXIT_SUCCESS FD_SETSIZE F_LOCK F_OK F_TEST F_TLOCK F_ULOCK
  HUGE HUGE_VAL HUGE_VALF HUGE_VALL INFINITY L_INCR L_SET L_XTND L_ctermid L_tmpnam M_E M_1_PI M_2_PI
  M_2_SQRTPI M_LN10 M_LN2 M_LOG10E M_LOG2E M_PI M_PI_2 M_PI_4 M_SQRT1_2 M_SQRT2 MATH_ERREXCEPT
  MATH_ERRNO MAXFLOAT NAN NFDBITS NULL P_tmpdir R_OK WCONTINUED WEXITED WNOHANG WNOWAIT WSTOPPED
  WUNTRACED W_OK X_OK errno i386 linux math_errhandling stderr stdin stdout unix`);
const MACRO_FAMILIES =
  /^(_|CL_|FP_|SEEK_|S_(I[FSRWXE]|BLK|TYPE)|UTIME_|st_[acm]time$)|(PERMS|FILEMODE)$|_(ENDIAN|FILENO)$|^(U?INT\w*|FILENAME|FOPEN|MB_CUR|PTRDIFF|RAND|SIG_ATOMIC|SIZE|TMP|WCHAR|WINT)_M(IN|AX)$/;

/** What `main` names by itself. */
const OWN = wordSet(`
  argc argv context defines device free fmod i llabs main passed printf program puts queue size_t
  snprintf sources error_code last_event wait_count wait_list`);

export const escapeField: Escape = (given) => {
  const name = inAscii(given);
  if (MACRO_FAMILIES.test(name)) return `job_${name}_`;
  return KEYWORDS.has(name) || MACROS.has(name) ? `${name}_` : name;
};

export const escape: Escape = (name) => {
  if (/^cl[A-Z_]/.test(name)) return `job_${name}`;
  const own = OWN.has(name) || FUNCTIONS.has(name) || Object.hasOwn(library, name);
  return own ? `${name}_` : escapeField(name);
};
