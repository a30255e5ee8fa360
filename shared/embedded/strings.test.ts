import { describe, expect, test } from 'vitest';
import { chooseStrings, nameOf } from './choose';
import { codeInPlace, hostEdits, hostSpan, innerOffset } from './places';
import { stringsIn } from './strings';

const K = '__kernel void k(__global int *x) { x[0] = 1; }';
const programs = (path, text) => stringsIn(path, text)?.filter(({ isProgram }) => isProgram);
const raw = String.raw;

describe('a string has the value that its language gives it', () => {
  test.each([
    ['a.py', `S = """${K}"""`, K],
    ['a.py', `S = u'''\\\n${K}\r\n'''`, `${K}\n`],
    ['a.py', raw`S = "${K}\t\x41\101µ\q\"\\"`, `${K}\tAAµ\\q"\\`],
    ['a.py', raw`S = Rb'${K}\n\''`, raw`${K}\n\'`],
    ['a.py', raw`S = b"${K}\xc2\xb5"`, `${K}µ`],
    ['a.py', `S = ("#define A 1\\n"  # it's "A"\n  '${K}')`, `#define A 1\n${K}`],
    ['a.py', `S = "/**/" \\\n  "${K}" + "//"\nT = "x"`, `/**/${K}//`],
    ['a.py', 'S = f"kernel void k() {{ }}"', 'kernel void k() { }'],
    ['a.py', `x = f"{d["a"]} {y!r:{w}}"\nS = dedent("${K}").strip()`, K],
    ['a.cpp', `auto s = R"cl(${K} // )" \\n)cl"sv;`, `${K} // )" \\n`],
    [
      'a.c',
      `char q = '"'; int n = 1'000;\nchar *s = "/**/" /* "no" */ // '\n"${K}\\0";`,
      `/**/${K}`,
    ],
    ['a.c', `char *s = "${K}\\\n\\302\\265\\?\\x41";`, `${K}µ?A`],
    ['a.h', `#define S "/**/" \\\n  "${K}"\n#define T "x"`, `/**/${K}`],
    ['a.opencl', '// )"\nR"(int f();)"\n// split\nR"(int g();)"', 'int f();int g();'],
    ['a.rs', `fn f<'a>(c: &'a u8) { '"'; }\nconst S: &str = r##"${K}"#\\n"##;`, `${K}"#\\n`],
    ['a.rs', `/* /* */ "${K}" */ let s = "${K}\\\n    \\u{b5}\\n";`, `${K}µ\n`],
    ['a.rs', `const S: &str = concat!("/**/", r"${K}",);`, `/**/${K}`],
  ])('%s %s', (path, text, value) => {
    expect(programs(path, text)).toMatchObject([{ text: value, built: undefined, closed: true }]);
  });
});

test.each([
  ['a.py', `"""\n${K}\n"""\ndef f():\n    '''${K}'''\n    # S = "${K}"\n`],
  ['a.py', `print("${K}")\nraise Error("${K}")`],
  ['a.py', `A = "Write __kernel void k(int x) { } here"\nB = "__kernel void k(...)"`],
  ['a.py', `HELP = """For example:\n${K}"""\nC = "// ${K}"`],
  ['a.py', 'CUDA = "__global__ void k(int *x) { }"\nM = "kernel void k(int x [[buffer(0)]]) {}"'],
  ['a.cpp', `// "${K}"\n#if 0\n#if A\n#endif\nauto s = "${K}";\n#endif\nstd::cout << "${K}";`],
  ['a.rs', `/// "${K}"\n#[doc = "${K}"]\nfn f() { println!("${K}"); }`],
])('what only mentions a kernel is none: %s %s', (path, text) => {
  expect(programs(path, text) ?? []).toEqual([]);
});

test('OpenCL C stays so under any name', () => {
  expect(stringsIn('a.c', `${K} constant char s[] = "${K}";`)).toBeUndefined();
  expect(stringsIn('a.h', '#include "b.h"\nint f(int x) { printf("%d", x); }')).toBeUndefined();
  expect(stringsIn('a.cl', `#include "b.h"\n${K}`)).toBeUndefined();
});

test.each([
  ['a.py', 'S = f"kernel void k() {{ int n = {n}; }}"', '{n}', false],
  ['a.py', 'S = f"kernel void {name}() {{ }}"', '{name}', false],
  ['a.py', `S = ("${K}") % n`, '%', false],
  ['a.py', `S = "${K}"\ndef f():\n    return build(S % {"n": 1})`, '%', false],
  ['a.py', `S = dedent("${K}").strip().format(n=1)`, 'format', false],
  ['a.py', `S = "${K}"\nT = S\nstring.Template(T).substitute(n=1)`, 'Template', false],
  ['a.py', 'S = "__kernel void " + name + "(int x) { }"', '+ name +', false],
  ['a.py', 'S = "\\n".join(["__kernel void k(int x) {", "}"])', ',', false],
  ['a.py', 'S = "kernel void k() { \\N{SPACE} }"', '\\N{SPACE}', false],
  ['a.py', `S = HEAD + "${K}"`, '+', true],
  ['a.py', `S = "kernel void k()"\nS += "{ }"`, '+=', false],
  ['a.py', 'S = "kernel void k() { /* ${a} */ int n = ${n}; }"', '${n}', false],
  ['a.py', `def source():\n  return "${K}"\nbuild(source().replace("1", "2"))`, 'replace', true],
  ['a.py', `ALL = {"k": "${K}", "j": J}\nbuild(ALL["k"] % n)`, '%', false],
  ['a.py', `parts = [HEAD, "${K}"]\nbuild("".join(parts))`, 'join', true],
  ['a.py', `if a:\n  S = "${K}"\nelse:\n  S = B\nS = S % n`, '%', false],
  ['a.py', `S = "${K}"\nbuild("%s%s" % (HEAD, S))`, '%', true],
  [
    'a.rs',
    `fn source() -> &'static str { "${K}" }\nfn f() { source().replace("1", "2"); }`,
    'replace',
    true,
  ],
  ['a.cpp', 'void f() { s.append("__kernel void "); s.append(name); }', 'append', false],
  ['a.c', `char *S = "${K}";\nvoid f() { all[0] = head; all[1] = S; }`, '1', true],
  ['a.py', `class A:\n  S = "${K}"\n  def f(self): self.S.replace("1", "2")`, 'replace', true],
  ['a.py', `S = "${K}"\nbuild(f"#define N {n}\\n{S}")`, 'f"#define N {n}\\n{S}"', true],
  ['a.py', `S = "${K}"\nbuild("".join([A, S]))`, 'join', true],
  ['a.c', `char *s = "#define N " STR(N) "\\n${K}";`, 'STR(N)', false],
  ['a.c', `char *s = "/**/"\n#ifdef A\n"${K}"\n#endif\n;`, '#ifdef A', false],
  ['a.c', `char *s = PREAMBLE "${K}";`, 'PREAMBLE', true],
  ['a.c', `#define S "${K}"\nchar *s = "/**/" S;`, '"/**/"', true],
  ['a.c', `char *s = "${K}";\nvoid f() { snprintf(b, sizeof b, s, 4); }`, 'snprintf', false],
  ['a.c', `const char *parts[] = { head, "${K}" };`, '{', true],
  ['a.cpp', 'void f() { out << "kernel void k() { int n = " << n << "; }"; }', '<< n <<', false],
  ['a.cpp', `std::string s(R"(${K})");\nauto t = head + s;`, '+', true],
  ['a.rs', 'let s = format!(r#"kernel void k() {{ {} }}"#, n);', 'format!', false],
  ['a.rs', `const S: &str = "${K}";\nfn f() { format!("{}{}", A, S); }`, 'format!', true],
])('text that is built at run time is known by its place: %s %s', (path, text, cause, whole) => {
  const [{ built }] = programs(path, text);
  expect([text.slice(...built.span), built.whole]).toEqual([cause, whole]);
});

test.each([
  ['a.py', `S = "${K}"\nprint("Source: " + S)\nbuild(ctx, S).k(n + 1)`],
  ['a.py', `def f():\n    src = "${K}"\ndef g():\n    src = a\n    return src + b`],
  ['a.py', `S = "${K}"\nbuild(S)\nS = other()\nbuild(S % n)`],
  ['a.py', `S = 'kernel int k(int n { printf("= %d", n %s); }'`],
  ['a.py', `src = "${K}"\ndef g(src):\n    return src + b`],
  ['a.py', `S = "${K} // \\N{DEGREE SIGN}"`],
  ['a.c', `char *src = "${K}";\nvoid f(float *src) { g(src + n); }`],
  ['a.cpp', `const char *s[] = { "${K}" };\nint main() { std::cout << s[0] << s; }`],
])('a string that is only passed on is not: %s %s', (path, text) => {
  expect(programs(path, text)).toMatchObject([{ built: undefined }]);
});

test('a string is chosen by its variable, its kernel or its function', () => {
  const [j, twice] = [K.replace(' k(', ' j('), K.replace('1', '2')];
  const text = `A: str = "${K}"\nbuild("${j}")\ndef f():\n  build("${twice}")\nH = "#define N 1"`;
  const host = { path: '/a.py', text, strings: stringsIn('/a.py', text) };
  const choose = (source, ...kernels) =>
    chooseStrings(host, { source, kernels }).map(({ text }) => text);
  expect(host.strings.map((string) => nameOf(host.strings, string))).toEqual(['A', 'j', 'f', 'H']);
  expect([choose('a.py'), choose('a.py', 'j'), choose('a.py#f')]).toEqual([[K], [j], [twice]]);
  expect(() => choose('a.py', 'k')).toThrow(/2 strings .* a.py#A or a.py#f/);
  expect(() => choose('a.py#B')).toThrow('no string of OpenCL C called B');
  expect(() => choose('a.py', 'other')).toThrow('It has: k, j');
});

test('places and edits go through escapes and quotes', () => {
  const text = raw`char *s = "kernel void k() {\n\tint co" /* µ */ "unt = '\x41'; }";`;
  const [string] = stringsIn('a.c', text);
  const spanOf = (word) => [string.text.indexOf(word), string.text.indexOf(word) + word.length];
  expect(text.slice(...hostSpan(string, spanOf("'A'")))).toBe(raw`'\x41'`);
  expect(innerOffset(string, text.indexOf('/*'))).toBe(string.text.indexOf('unt'));
  expect(codeInPlace(text, [string]).indexOf('unt')).toBe(text.indexOf('unt'));
  const edited = hostEdits(string, spanOf('count'), 'a"\\\n').reduceRight(
    (all, { span, text }) => all.slice(0, span[0]) + text + all.slice(span[1]),
    text,
  );
  expect(stringsIn('a.c', edited)[0].text).toBe(string.text.replace('count', 'a"\\\n'));
  const [inRaw] = stringsIn('a.cpp', `auto s = R"(${K})";`);
  expect(hostEdits(inRaw, [0, 0], 'f()"')).toBeUndefined();
});

test('no half-typed host file throws', () => {
  const texts = {
    'a.py': `def f(a):\n  S: str = (f"{a['x']}" r'''${K}\\''' + g(b, "\\N{") ).format(\n`,
    'a.cpp': `#define A(x) "a" #x\nstd::string s(R"d(${K})d" B(1) "\\x"); char *t[] = {s, "${K}"};`,
    'a.rs': `fn f<'a>() { let s: &str = concat!(r#"${K}"#, "\\u{", b"\\xff"); /* /* */ }`,
  };
  for (const [path, text] of Object.entries(texts)) {
    for (let i = 0; i < text.length; i += 2) {
      for (const part of [text.slice(0, i), text.slice(i), text.slice(0, i) + text.slice(i + 1)]) {
        const strings = stringsIn(path, part) ?? [];
        expect(codeInPlace(part, strings)).toHaveLength(part.length);
      }
    }
  }
});
