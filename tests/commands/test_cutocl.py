"""The cutocl program's commands, other than whole ports."""

import json
from pathlib import Path

from devices import device_named
from harness import CUTOCL
from workspace import KERNEL, MAIN, REFUSED, Workspace

KERNELS_ONLY = CUTOCL, "translate", "--kernels-only"


class Calls(Workspace):
    def test_each_command_has_help(self):
        for command in "translate", "run", "report", "devices", "env":
            self.assertIn(f"  {command} ", self.call(CUTOCL, "--help").stdout)
            self.assertIn(f"cutocl {command}", self.call(CUTOCL, command, "--help").stdout)

    def test_wrong_calls_name_their_cause(self):
        self.write("a.cu", KERNEL)
        for cause, *arguments in [
            ("no command",),
            ("unknown command 'a.cu'", "a.cu"),
            ("folder with -o", "translate", "a.cu"),
            ("no input files", "translate", "-o", "port"),
            ("one source", "translate", "--kernels-only"),
            ("needs --kernels-only", "translate", "a.cu", "--json"),
            ("--hooks needs --description", "translate", "--kernels-only", "a.cu", "--hooks"),
            ("would overwrite", "translate", "--kernels-only", "a.cu", "-o", "a.cu"),
            ("would overwrite", "report", ".", "-o", "a.cu"),
            ("no value for -j", "report", ".", "-j0"),
            ("unexpected argument", "env", "fish"),
        ]:
            with self.subTest(arguments):
                self.assert_fails(2, cause, CUTOCL, *arguments)
        self.assertEqual(self.read("a.cu"), KERNEL)

    def test_run_passes_arguments_and_status(self):
        self.write("a.cu", "#include <cstdio>\nint main(int n, char **v) { puts(v[1]); return n; }")
        done = self.call(CUTOCL, "run", "a.cu", "--", "a, b", "--help", status=3)
        self.assertEqual((done.stdout, self.files()), ("a, b\n", ["a.cu"]))

    def test_devices(self):
        self.assertIn("default", self.call(CUTOCL, "devices").stdout)
        none = self.call(CUTOCL, "devices", status=1, env={"OCL_ICD_VENDORS": str(self.folder)})
        self.assertIn("install", none.stderr.lower())


class KernelsOnly(Workspace):
    def test_standard_input(self):
        done = self.call(*KERNELS_ONLY, "-", "-Dchange=renamed", stdin=KERNEL)
        self.assertIn("__kernel void renamed(__global int *value", done.stdout)

    def test_description_in_a_file_or_in_one_object(self):
        self.write("a.cu", KERNEL + MAIN)
        self.call(*KERNELS_ONLY, "a.cu", "-o", "a.cl", "--description", "a.json")
        both = json.loads(self.call(*KERNELS_ONLY, "a.cu", "--json").stdout)
        self.assertEqual(both["source"], self.read("a.cl"))
        self.assertEqual(both["description"], json.loads(self.read("a.json")))
        self.assertEqual(both["description"]["kernels"][0]["name"], "change")

    def test_an_error_keeps_the_old_output(self):
        self.write("a.cu", REFUSED)
        self.write("a.cl", "old")
        self.assert_fails(1, "[unsupported-construct]", *KERNELS_ONLY, "a.cu", "-o", "a.cl")
        self.assertEqual(self.read("a.cl"), "old")
        result = json.loads(self.call(*KERNELS_ONLY, "a.cu", "--json", status=1).stdout)
        self.assertEqual(
            [(d["name"], d["line"]) for d in result["diagnostics"]], [("unsupported-construct", 2)]
        )

    def test_a_header_is_an_input_too(self):
        self.write("a.cuh", KERNEL)
        self.write("a.cu", '#include "a.cuh"')
        self.assert_fails(2, "would overwrite", *KERNELS_ONLY, "a.cu", "-o", "a.cuh")

    def test_a_full_disk_is_reported(self):
        self.write("a.cu", KERNEL)
        self.assert_fails(1, "No space left", *KERNELS_ONLY, "a.cu", "-o", "/dev/full")

    def test_deep_input_does_not_overflow_the_stack(self):
        self.write("a.cu", "__global__ void k(int *v, int x) { *v = x" + " + x" * 20000 + "; }")
        done = self.call("sh", "-c", '"$@"; test $? -le 1', "sh", *KERNELS_ONLY, "a.cu")
        self.assertNotIn("internal-error", done.stderr)
        self.assertTrue("__kernel" in done.stdout or "error: " in done.stderr)


class Report(Workspace):
    def test_causes_are_ranked(self):
        self.write("code/good.cu", KERNEL)
        self.write("code/absent.cu", '#include "absent.h"')
        self.write("code/first.cu", REFUSED)
        self.write("code/deeper/second.cu", REFUSED)
        done = self.call(CUTOCL, "report", "code", "--json", status=1)
        causes = [(c["name"], len(c["sources"])) for c in json.loads(done.stdout)["causes"]]
        self.assertEqual(causes, [("unsupported-construct", 2), ("missing-header", 1)])
        self.assertIn("[4/4]", done.stderr)
        self.assertIn("1 of 1 source", self.call(CUTOCL, "report", "code/good.cu").stdout)

    def test_sees_past_missing_headers(self):
        self.write("a.cu", '#include "../up/lost.h"\n#include <nccl.h>\n' + REFUSED)
        self.write("b.cu", "#include <lost.h>\nLost lost;")
        done = self.call(CUTOCL, "report", ".", "--json", status=1)
        causes = {c["name"]: len(c["sources"]) for c in json.loads(done.stdout)["causes"]}
        behind = "missing-library", "unsupported-construct", "after-missing-header"
        self.assertEqual(causes, {"missing-header": 2} | dict.fromkeys(behind, 1))

    def test_names_what_the_device_would_emulate(self):
        self.write(
            "a.cu",
            """__global__ void __launch_bounds__(64) plain(int *p) { ++*p; }
            __global__ void wide(double *p) { *p *= p[1]; }
            __global__ void waits(volatile int *p) { while (!*p) {} }
            __global__ void __launch_bounds__(64) follows(unsigned long long **p) {
              __shared__ int big[9000];
              big[threadIdx.x] = atomicAdd(*p, 1);
              **p = __shfl_sync(~0u, big[**p], 0);
            }""",
        )
        self.write("b.cu", "__device__ int f(); __global__ void k(int *p) { *p = f(); }")
        least = device_named("least").settings
        device = json.loads(self.call(CUTOCL, "report", ".", "--json", env=least).stdout)["device"]
        found = {way["name"]: [k["name"] for k in way["kernels"]] for way in device["emulations"]}
        ways = "64-bit-atomics", "shared-memory", "stored-pointers", "warps"
        expected = {"doubles": ["wide"], "large-blocks": ["wide"], "scheduler": ["waits"]}
        self.assertEqual(found, expected | {way: ["follows"] for way in ways})
        self.assertEqual([Path(path).name for path in device["unlinked"]], ["b.cu"])
        done = self.call(CUTOCL, "report", "a.cu", env=least)
        self.assertIn(
            "doubles: 1 kernel; doubles are computed in software\n  a.cu: wide", done.stdout
        )
        done = self.call(CUTOCL, "report", "a.cu", env={"CUTOCL_DEVICE": "no such device"})
        self.assertIn("No device could say", done.stdout)

    def test_a_crash_loses_one_source(self):
        self.write("crash.cu", "#pragma clang __debug crash\n")
        self.write("good.cu", KERNEL)
        done = self.call(CUTOCL, "report", ".", status=1)
        self.assertIn("1 of 2 sources", done.stdout)
        self.assertRegex(
            done.stderr, r"crash\.cu:1:2: error: .*\[internal-error\]\n.*please report"
        )
