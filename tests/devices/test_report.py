"""`cutocl devices --test` on sound devices, lesser ones and broken ones."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

from devices import device_named, has_stack
from harness import BUILD, NVCC, run

PROGRAM = BUILD / "bin/cutocl-devices"
LINE = re.compile(r"^([\w-]+) +(native|emulated|absent|wrong)\b", re.MULTILINE)
needs_mesa = unittest.skipUnless(has_stack("mesa"), "Mesa is missing")


class Report(unittest.TestCase):
    def verdicts(self, device, *arguments, may_be_wrong=()):
        done = device_named(device).run(PROGRAM, "--test", *arguments)
        self.text = done.stdout
        found = dict(LINE.findall(done.stdout))
        wrong = {name for name, verdict in found.items() if verdict == "wrong"}
        self.assertEqual(done.returncode, int(bool(wrong)), done.stdout + done.stderr)
        if may_be_wrong is not None:
            self.assertLessEqual(wrong, set(may_be_wrong), done.stdout)
        return found

    def test_the_installed_device_has_everything(self):
        found = self.verdicts("installed")
        self.assertRegex(self.text, r"(?s)^cutocl \d.*\(default\).*driver \S.*\n0 of 24 wrong\n$")
        self.assertEqual(len(found), 24)
        self.assertNotIn("absent", found.values())
        self.assertEqual((found["doubles"], found["textures"]), ("native", "emulated"))

    @needs_mesa
    def test_rusticl_has_only_its_known_faults(self):
        found = self.verdicts("rusticl", may_be_wrong=("doubles", "stored-pointers"))
        self.assertEqual((found["shuffles"], found["fences"]), ("emulated", "native"))

    @needs_mesa
    def test_pocl_is_listed_but_not_started_beside_a_discrete_gpu(self):
        device = device_named("radeonsi")
        with tempfile.TemporaryDirectory() as vendors:
            for folder in device.settings["OCL_ICD_VENDORS"], "/etc/OpenCL/vendors":
                shutil.copytree(folder, vendors, dirs_exist_ok=True)
            device.settings |= {"OCL_ICD_VENDORS": vendors, "OCL_ICD_PLATFORM_SORT": "none"}
            device.settings["POCL_DEBUG"] = "all"
            self.assertIn("Portable Computing Language", device.run(PROGRAM).stdout)
            program = Path(vendors, "count")
            program.with_suffix(".cu").write_text("int main() { return cudaFree(0); }")
            self.assertEqual(run(NVCC, program.with_suffix(".cu"), "-o", program).returncode, 0)
            done = device.run(program)
            self.assertEqual((done.returncode, "POCL" in done.stderr), (0, False))
            device.settings["CUTOCL_DEVICE"] = "Portable"
            done = device.run(program)
            self.assertEqual((done.returncode, "POCL" in done.stderr), (0, True))

    def test_what_a_lesser_device_lacks_is_not_native(self):
        lacking = "1024-threads", "doubles", "64-bit-atomics", "stored-pointers", "managed-memory"
        found = self.verdicts("least", *lacking)
        self.assertEqual(tuple(found), lacking)
        self.assertNotIn("native", found.values())
        self.assertIn("64 threads", self.text)

    def test_stored_pointers_need_buffers_that_stay_in_place(self):
        feature = "stored-pointers"
        self.assertEqual(self.verdicts("no-svm", feature), {feature: "emulated"})
        found = self.verdicts("no-svm,moving", feature, may_be_wrong=[feature])
        self.assertEqual(found, {feature: "wrong"})
        self.assertIn("moved a buffer while a kernel followed pointers", self.text)

    @needs_mesa
    def test_kernels_that_do_nothing_are_wrong_in_every_check(self):
        found = self.verdicts("radeonsi", may_be_wrong=None)
        self.assertEqual(len(found), 24)
        self.assertLessEqual(set(found.values()), {"wrong", "absent"}, self.text)
        self.assertEqual(found["barriers"], "wrong")

    def test_a_crash_or_a_hang_costs_one_line(self):
        features = "launches", "variables"
        for fault, limit, reason in (
            ("crashing", 60, "it crashed: Segmentation fault"),
            ("hanging", 4, "it did not end within 4 s"),
        ):
            with self.subTest(fault):
                found = self.verdicts(fault, f"--time-limit={limit}", *features, may_be_wrong=None)
                self.assertEqual(tuple(found), features)
                self.assertRegex(self.text, f"variables +wrong +{reason}")

    def test_without_a_device(self):
        done = run(PROGRAM, "--test", env={"CUTOCL_DEVICE": "abacus"})
        self.assertEqual(done.returncode, 1)
        self.assertIn("abacus matches none", done.stdout)

    def test_wrong_calls(self):
        for arguments in ["--tset"], ["--test", "flight"], ["--test", "--time-limit=soon"]:
            done = run(PROGRAM, *arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"'{arguments[-1]}'", done.stderr)


if __name__ == "__main__":
    unittest.main()
