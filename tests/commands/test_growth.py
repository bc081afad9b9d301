"""Deep and long kernels are translated in good time, or refused by name at a stated limit."""

from harness import CUTOCL
from workspace import Workspace

# Of CPU time. An unoptimised build takes a fifth of it at most.
MOST_SECONDS = 15

SHUFFLE = "v += __shfl_xor_sync(~0u, v, 1);"
EXCHANGE = "s[t] = v; __syncthreads(); v = s[t ^ 1];"


def repeated(text, count):
    return "".join(text.replace("@", str(i)) + "\n" for i in range(count))


def nested(head, count):
    return repeated(head, count) + SHUFFLE + "}" * count


class Growth(Workspace):
    def translate(self, body, refusal=None, functions=""):
        start = "__global__ void k(int *p) { __shared__ int s[64]; int t = threadIdx.x, v = p[t];"
        self.write("a.cu", f"{functions}\n{start}\n{body}\np[t] = v; }}")
        command = "prlimit", f"--cpu={MOST_SECONDS}", CUTOCL, "translate", "--kernels-only", "a.cu"
        with_derived_forms = "--force", "--description", "a.json"
        done = self.call(*command, *with_derived_forms, status=1 if refusal else 0)
        self.assertIn(refusal or "__kernel void k(", done.stderr if refusal else done.stdout)

    def test_nested_loops(self):
        self.translate(nested("for (int i@ = 0; i@ < t; ++i@) {", 128))
        self.translate(nested("while (true) { if (v == @) break;", 129), "[too-deep]")

    def test_nested_branches(self):
        self.translate(nested("switch (p[@]) { case 1: if (v == @) break;", 200))
        self.translate(repeated("if (t == @) v = @; else", 1100) + SHUFFLE, "[too-deep]")

    def test_chain_of_else_if(self):
        self.translate(repeated("if (t == @) v = @; else", 4000) + "v = 0;" + EXCHANGE)
        self.translate(repeated("if (t == @) v = @; else", 15000) + "v = 0;", "[limit]")

    def test_calls_that_double_at_each_level(self):
        level = "__device__ int f{1}(int v) {{ if (v) v = f{0}(v); return f{0}(v); }}\n"
        functions = f"__device__ int f0(int v) {{ {SHUFFLE} return v; }}\n"
        functions += "".join(level.format(i, i + 1) for i in range(60))
        self.translate("v = f60(v);", functions=functions)
        self.translate("while (*(volatile int *)p) v = f60(v);", "[limit]", functions)

    def test_chains_of_operators(self):
        choices = repeated("t == @ ? p[@] :", 5000)
        self.translate(f"if ({repeated('v != @ &&', 10000)} t) v = {choices} 0; {EXCHANGE}")
        self.translate(f"v = {repeated('v != @ &&', 50000)} t;", "[limit]")
        self.translate(f"v = {repeated('p[@] +', 50000)} t;", "[too-deep]")

    def test_many_variables_and_labels(self):
        labels = repeated("int a@ = p[t + @]; if (v == @) goto l@; v += a@; l@:;", 4000)
        self.translate(labels + EXCHANGE)
        self.translate(repeated(f"if (v == @) goto l@; {SHUFFLE} l@:;", 300))
