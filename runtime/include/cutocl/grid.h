// The word through which the blocks of a launch meet in grid_group::sync.
#pragma once

/// The device variable that stands for it. A cooperative launch is given a word that starts as
/// CUTOCL_GRID_IS_COOPERATIVE in its place, and that no other running launch counts in.
#define CUTOCL_GRID_SYMBOL "__cutocl_grid"
#define CUTOCL_GRID_IS_COOPERATIVE 1u
