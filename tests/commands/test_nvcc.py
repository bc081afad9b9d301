"""cutocl-nvcc's command line."""

from harness import CUTOCL, NVCC
from workspace import CALLS_TWICE, KERNEL, MAIN, PROGRAM, REFUSED, TWICE, Workspace


class Options(Workspace):
    def plan(self, *options):
        return self.call(NVCC, "--dryrun", "a.cu", *options).stderr

    def test_version_reads_as_build_tools_expect(self):
        self.assertIn("release 13.0, V13.0.", self.call(NVCC, "--version").stdout)

    def test_wrong_calls_name_their_cause(self):
        self.write("a.cu", KERNEL)
        for cause, *arguments in [
            ("no input files",),
            ("unknown option '-fopenmp'", "a.cu", "-fopenmp"),
            ("'-o' needs a value", "a.cu", "-o"),
            ("'maybe' is no value for -fmad", "a.cu", "-fmad=maybe"),
            ("'gfx90a' is no value for -arch", "a.cu", "-arch=gfx90a"),
            ("'32' is no value for -m", "a.cu", "-m32"),
            ("'--optix-ir' is not supported", "a.cu", "--optix-ir"),
            ("several sources", "-c", "a.cu", "a.cu", "-o", "a.o"),
            ("what kind of file 'a.txt'", "a.txt"),
            ("would overwrite the input", "-c", "a.cu", "-o", "./a.cu"),
        ]:
            with self.subTest(cause):
                self.assert_fails(2, cause, NVCC, *arguments)
        self.assertEqual(self.files(), ["a.cu"])

    def test_all_spellings_agree(self):
        for options in ["-DN=1"], ["-D", "N=1"], ["-D=M,N=1"], ["--define-macro=N=1"]:
            self.assertIn(" -D N=1 ", self.plan(*options))
        self.assertIn(" -D N=1,2 ", self.plan(r"-DN=1\,2"))
        self.assertIn(" -Wall -Wextra -fPIC ", self.plan("-Xcompiler", "-Wall -Wextra,-fPIC"))
        self.assertIn(" -march=native ", self.plan("-march=native", "-forward-unknown-opts"))

    def test_options_files(self):
        self.write("outer", "-optf inner\r\n")
        self.write("inner", '"-DWORDS=two words"')
        self.write("loop", "-optf loop")
        self.assertIn("'WORDS=two words'", self.plan("--options-file", "outer"))
        self.assert_fails(2, "includes itself", NVCC, "-optf", "loop")

    def test_architecture_is_the_newest_that_the_device_would_run(self):
        several = [f"-gencode=arch=compute_{n},code=[sm_{n},compute_{n}]" for n in (75, 80, 120)]
        self.assertIn("-arch compute_80 ", self.plan(*several))
        self.assertIn("-arch compute_13 ", self.plan("-arch", "sm_13"))


class Builds(Workspace):
    def test_macros_with_short_names_leave_the_headers_alone(self):
        names = [*"ABCDEFGHIJKLMNOPQRSUVWXYZ", "WARP", "THREAD", "BARRIER", "MEMORY", "PURE"]
        headers = "cuda_fp8.h", "mma.h", "cooperative_groups.h", "curand_kernel.h", "cuda/cmath"
        includes = "".join(f"#include <{header}>\n" for header in headers)
        self.write("a.cu", includes + "__global__ void change(int *v) { *v *= N; }" + MAIN)
        self.assert_prints("28", NVCC, "a.cu", "-run", *(f"-D{name}=4" for name in names))

    def test_fast_math_approximates_divisions_of_floats(self):
        body = "float x = *v * 12; x /= *v; *v = x / (*v - 4) + x / 2 + 21.0 / *v;"
        self.write("a.cu", "__global__ void change(int *v) { " + body + " }" + MAIN)
        self.assert_prints("13", NVCC, "a.cu", "--use_fast_math", "-run")
        counts = {"--use_fast_math": 2, "--use_fast_math -prec-div=true": 0, "-prec-div=false": 0}
        for words, count in counts.items():
            options = words.split()
            self.call(CUTOCL, "translate", "--kernels-only", "a.cu", "-o", "a.cl", *options)
            self.assertEqual(self.read("a.cl").count("cutocl_fast_divide(x, "), count, options)

    def test_meaningful_options_reach_device_code(self):
        kernel = "__global__ void change(int *v) { *v = __CUDA_ARCH__ + BASE + (char(200) > 0); }"
        self.write("a.cpp", kernel + MAIN)
        host = "-DBASE=1000,-funsigned-char"
        self.assert_prints(
            "1701", NVCC, "-x", "cu", "a.cpp", "-arch=sm_70", "-Xcompiler", host, "-run"
        )

    def test_mixed_languages_and_awkward_paths(self):
        folder = 'it\'s a "café", $(true) 100%'
        self.write(f"{folder}/factor.h", 'extern "C" int factor(void);')
        self.write(f"{folder}/factor.c", "int factor(void) { int class = 3; return class; }")
        self.write("a.cu", '#include "factor.h"\n' + PROGRAM.replace("= 7", "= factor()"))
        self.call(NVCC, "-I", folder, "a.cu", f"{folder}/factor.c", "-o", f"{folder}/a")
        self.assert_prints("30", f"{folder}/a")

    def test_dependency_files_name_the_users_files(self):
        self.write("my kernel.cuh", KERNEL)
        self.write("a.cu", '#include "my kernel.cuh"\n')
        self.call(NVCC, "-c", "a.cu", "-MMD", "-MP")
        self.assertEqual(self.files(), ["a.cu", "a.d", "a.o", "my kernel.cuh"])
        self.assertRegex(self.read("a.d"), r"(?s)^a\.o: .*a\.cu.*my\\ kernel\.cuh.*kernel\.cuh:\n$")
        self.assertRegex(self.call(NVCC, "-M", "a.cu", "-MT", "x").stdout, "(?s)^x:.*cuda_runtime")

    def test_dependencies_need_no_translation(self):
        self.write("a.cu", CALLS_TWICE + REFUSED.replace("change", "other"))
        self.assertRegex(self.call(NVCC, "-MM", "a.cu").stdout, r"^a\.o: \\\n  a\.cu\n$")
        self.write("a.cu", '#include "absent.h"')
        self.assert_fails(1, "'absent.h' file not found", NVCC, "-MM", "a.cu")

    def test_removed_device_code_causes_no_warnings(self):
        self.write(
            "a.cu",
            """static __shared__ int tile[1];
            static __device__ int first(int offset) { return tile[0] + offset; }
            struct Sum { __device__ Sum(int a, int b) : value(a) { value += b; } int value; };
            __global__ void change(int *const __restrict__ v) { *v = Sum(first(1), 2).value; }""",
        )
        self.call(NVCC, "-c", "a.cu", "-Xcompiler=-Wall,-Wextra,-Wpedantic,-Werror")

    def test_the_host_compiler_may_bring_include_folders(self):
        self.write("own/wrapped.h", "#define WRAPPED 1")
        self.write("wrapper", '#!/bin/sh\nexec g++ -Iown "$@"').chmod(0o755)
        self.write("a.cu", "#include <wrapped.h>\n__global__ void k(int *v) { *v = WRAPPED; }")
        self.call(NVCC, "-ccbin", "./wrapper", "-c", "a.cu")

    def test_clang_as_the_host_compiler(self):
        self.write("a.cu", PROGRAM)
        self.assert_prints("70", NVCC, "-ccbin", "clang++-19", "a.cu", "-run")

    def test_objects_are_reproducible(self):
        self.write("a.cu", KERNEL)
        for name in "first.o", "second.o":
            self.call(NVCC, "-g", "-c", "a.cu", "-o", name)
        self.call("cmp", "first.o", "second.o")

    def test_a_rewritten_header_still_sees_its_neighbours(self):
        self.write("lib/start.h", "#define START 2")
        choice = (
            '#if __has_include("start.h")\n#include "start.h"\n#else\n#define START 1\n#endif\n'
        )
        self.write("lib/kernel.cuh", choice + "#include_next <kernel.cuh>\n" + KERNEL)
        self.write("next/kernel.cuh", "#define MORE 1")
        source = "#include <kernel.cuh>" + MAIN.replace("= 7", "= START + MORE")
        done = self.call(NVCC, "-Ilib", "-Inext", "-x", "cu", "-", "-run", stdin=source)
        self.assertEqual(done.stdout, "30\n")

    def test_device_code_links_across_objects_and_archives(self):
        self.write("a.cu", CALLS_TWICE)
        self.write("twice.cu", TWICE)
        self.call(NVCC, "-dc", "a.cu", "twice.cu")
        self.call(NVCC, "-lib", "twice.o", "-o", "libtwice.a")
        self.assert_prints("14", NVCC, "-ltwice", "-L.", "a.o", "-run")
        self.call(NVCC, "-dlink", "a.o", "libtwice.a", "-o", "link.o")
        self.assert_prints("14", NVCC, "-nodlink", "a.o", "link.o", "libtwice.a", "-run")
        self.assert_fails(1, "twice", NVCC, "a.o")

    def test_shared_library(self):
        self.write("a.cu", PROGRAM.replace("int main()", 'extern "C" void show()'))
        self.write("main.c", "void show(void);\nint main(void) { show(); }")
        self.call(NVCC, "-shared", "-Xcompiler", "-fPIC", "a.cu", "-o", "libshow.so")
        self.assert_prints("70", NVCC, "main.c", self.folder / "libshow.so", "-run")

    def test_open_mpi_links_without_its_cxx_bindings(self):
        """nvcc 13.0 links this."""
        self.write("a.cu", "#include <mpi.h>\n" + PROGRAM)
        flags = self.call("mpicc", "--showme:compile").stdout.split()
        self.assert_prints("70", NVCC, *flags, "a.cu", "-lmpi", "-run")

    def test_another_toolkit_is_never_used(self):
        self.write_other_toolkit("cuda")
        self.write("a.cpp", "#include <cuda_runtime.h>\nint main() { return cudaGetLastError(); }")
        flags = "-Icuda/include", "-Lcuda/lib64", "-lcudart_static", "-lnvToolsExt"
        self.call(NVCC, "a.cpp", *flags, "cuda/lib64/libcudart.so", env={"CPATH": "cuda/include"})
        self.call("./a.out")

    def test_an_absent_library_is_named_with_its_alternative(self):
        self.write_other_toolkit("cuda")
        for source in "a.cu", "a.cpp", "a.c":
            self.write(source, "#include <cusolverSp.h>\n")
            said = self.call(NVCC, "-Icuda/include", "-c", source, status=1).stderr
            self.assertRegex(said, "(?s)cuSolverSP, and cutocl does not provide it.*SuiteSparse")
            self.assertNotRegex(said, "not found|No such file")
        self.write("a.c", "int cudnnCreate(void);\nint main(void) { return cudnnCreate(); }")
        self.assert_fails(1, "does not provide it; oneDNN", NVCC, "a.c", "-lcudnn")

    def test_headers_that_programs_include_in_passing(self):
        headers = "cuda_gl_interop.h", "nvToolsExt.h", "nvtx3/nvToolsExt.h", "sm_30_intrinsics.h"
        main = """int main() {
          nvtxRangePushA("all");
          cudaGraphicsResource_t shared;
          return cudaGraphicsGLRegisterBuffer(&shared, 1, 0) != cudaErrorNotSupported;
        }"""
        self.write("a.cu", "".join(f"#include <{name}>\n" for name in headers) + main)
        self.call(NVCC, "a.cu", "-lnvToolsExt", "-run")

    def test_faults_in_the_input_leave_no_output(self):
        self.write("a.cu", REFUSED)
        self.assert_fails(1, "[unsupported-construct]", NVCC, "-c", "a.cu")
        self.assert_fails(1, "cannot read 'absent.cu'", NVCC, "-c", "absent.cu")
        self.assertEqual(self.files(), ["a.cu"])
