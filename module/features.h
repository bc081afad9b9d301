// What a form can need besides OpenCL's extensions. A host passes over a form that needs a word
// that it does not know, so a word's meaning never changes.
#pragma once

namespace cutocl::module::feature {

/// NVIDIA's compiler, which takes inline PTX.
inline constexpr const char *kNvidiaPtx = "cutocl_nvidia_ptx";
/// Each warp of the launch is a sub-group of 32, with Khronos's shuffles or Intel's.
inline constexpr const char *kSubGroups = "cutocl_sub_groups";
/// Each warp of the launch lies in one sub-group of 32 or 64, lane by lane. The device has Intel's
/// shuffles, Khronos's with its ballots, or AMD's built-in functions.
inline constexpr const char *kWarpsInSubGroups = "cutocl_warps_in_sub_groups";
/// PoCL's compiler, whose faults the form steers round.
inline constexpr const char *kPocl = "cutocl_pocl";
/// Threads may take different paths to a barrier or a warp operation, as on NVIDIA's devices.
inline constexpr const char *kDivergentMeetings = "cutocl_divergent_meetings";
/// The compiler needs no help with a barrier that may be skipped, as PoCL's does.
inline constexpr const char *kSkippedBarriers = "cutocl_skipped_barriers";
/// Device pointers are real addresses, so that the kernel can follow those that it finds in memory.
inline constexpr const char *kAddresses = "cutocl_addresses";
/// The host passes a table of all its buffers' addresses, straight after the kernel's own
/// arguments.
inline constexpr const char *kAddressTable = "cutocl_address_table";
/// The host defines the modes of the kernel's `textures`, and passes an image for each straight
/// after the kernel's own arguments.
inline constexpr const char *kKnownTextures = "cutocl_known_textures";
/// The host reads the log in which the kernel leaves its printf calls.
inline constexpr const char *kPrintLog = "cutocl_print_log";
/// The host runs what the kernel leaves in the queue of launches.
inline constexpr const char *kLaunchQueue = "cutocl_launch_queue";
/// The device cannot round float division and square root correctly, and the host defines
/// CUTOCL_ROUGH_DIVISION.
inline constexpr const char *kRoughDivision = "cutocl_rough_division";
/// The host passes the device's table of locks, as the last argument before any offsets.
inline constexpr const char *kLockTable = "cutocl_lock_table";
/// The host accepts the slowness of software doubles.
inline constexpr const char *kSoftwareDoubles = "cutocl_software_doubles";

}  // namespace cutocl::module::feature
