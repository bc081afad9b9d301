// Applies __CUTOCL_DECLARE to each routine. The program may have macros named as the types' letters.
#pragma push_macro("S")
#pragma push_macro("D")
#pragma push_macro("Z")
#pragma push_macro("H")
#undef S
#undef D
#undef Z
#undef H

__CUTOCL_BLAS_ROUTINES(__CUTOCL_DECLARE)

#undef __CUTOCL_DECLARE
#pragma pop_macro("S")
#pragma pop_macro("D")
#pragma pop_macro("Z")
#pragma pop_macro("H")
