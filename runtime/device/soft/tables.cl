// The constants of the software doubles. scripts/soft_tables.py writes this file.

#define CUTOCL_PI cutocl_real_make(0xc90fdaa22168c235UL, -62, false)

#define CUTOCL_TAN_PI_8 cutocl_real_make(0xd413cccfe7799211UL, -65, false)

#define CUTOCL_LOG2_E cutocl_real_make(0xb8aa3b295c17f0bcUL, -63, false)

#define CUTOCL_LOG10_E cutocl_real_make(0xde5bd8a937287195UL, -65, false)

#define CUTOCL_LN2 cutocl_real_make(0xb17217f7d1cf79acUL, -64, false)

// Short, so that its product with an exponent is exact.
#define CUTOCL_LN2_HIGH cutocl_real_make(0xb17217f7d1000000UL, -64, false)

#define CUTOCL_LN2_LOW cutocl_real_make(0xcf79abc9e3b39804UL, -104, false)

// (log(2 pi) - 1) / 2
#define CUTOCL_STIRLING_TERM cutocl_real_make(0xd67f1c864beb4a69UL, -65, false)

// 2 / pi, from its whole part on.
static __constant ulong cutocl_two_over_pi_table[] = {
    0x0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x6492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};

// (e^t - 1) / t, for t from -0.36 to 0.36.
static __constant long cutocl_expm1_table[] = {
    13, 0x2c3b3c98, 0x23f2f783b, 0x1ae641ba92, 0x127e4c44f7d, 0xb8ef1d2f49f, 0x6806806c50a9,
    0x340340340313e, 0x16c16c16c14293, 0x88888888888894, 0x2aaaaaaaaaaab57, 0xaaaaaaaaaaaaaab,
    0x1fffffffffffffff, 0x4000000000000000};

// (atanh(x) - x) / x^3 with t = x^2, for t from 0 to 0.03.
static __constant long cutocl_atanh_table[] = {
    9, 0x3cfa7b4c5351830, 0x3bd3ca57112a26c, 0x444778b6f5a2cb1, 0x4ec4ddb4e3bf5dc,
    0x5d1745f86ebba97, 0x71c71c718cbfba6, 0x9249249249504d1, 0xccccccccccccc03, 0x1555555555555555};

// sin(x) / x with t = x^2, for t from 0 to 0.62.
static __constant long cutocl_sin_table[] = {
    8, -0x3552d7, 0x2c240e54, -0x1ae64525fe, 0xb8ef1d2983a, -0x34034034030fd, 0x8888888888884d,
    -0xaaaaaaaaaaaaaa9, 0x4000000000000000};

// cos(x) with t = x^2, for t from 0 to 0.62.
static __constant long cutocl_cos_table[] = {
    8, -0x31ee190, 0x23dd2c46b, -0x127e4f716fe, 0x68068066c0fc, -0x16c16c16c138bb,
    0x2aaaaaaaaaaa6b0, -0x1fffffffffffffe2, 0x4000000000000000};

// atan(x) / x with t = x^2, for t from 0 to 0.172.
static __constant long cutocl_atan_table[] = {
    13, 0xf70ee79d7dadf0, -0x222776821fa86e0, 0x2e0f4d468091c00, -0x356be9cc0f0347c,
    0x3c2d9e10bcfd507, -0x44430aa59dfb57c, 0x4ec4da30485988f, -0x5d17451d05d3879,
    0x71c71c6d41db5e4, -0x9249249237d7b95, 0xccccccccccaa539, -0x15555555555553a5,
    0x4000000000000000};

// erf(x) / x with t = x^2, for t from 0 to 0.25.
static __constant long cutocl_erf_table[] = {
    10, -0x9cfda9274e, 0x6ddd910b7cc, -0x3e9773ee603c, 0x1f9a2a6635fe8, -0xe016d91ea089c,
    0x5596f342a98d23, -0x1b82ce3127f7396, 0x738bc86810aca32, -0x1812746b0379e669,
    0x48375d410a6db447};

// erfc(x) e^(x^2) (x + 4) / 4 with t = (x - 4) / (x + 4), for t from -0.78 to 0.78.
static __constant long cutocl_erfc_table[] = {
    23, 0x78052044, 0x1ff5aaf4, -0x4b149317c, 0x23d0c1f, 0x21f5326025, -0x14068f4e01,
    -0xe3928f1010, 0x17e252549fb, 0x4ec53c740b8, -0x13c6de05d887, -0x3cfdbebe4d9, 0xb966d03e0a01,
    -0x1dd284408286e, -0x1269b5191bdf7, 0x1908f472316887, -0x6c03014b1bb2bc, 0x138dbd2c8e2921f,
    -0x2c8bfb149775b6e, 0x54b2b08dc4057fa, -0x8a75658d681a2d1, 0xc5f1016936382bd,
    -0xf9ff18f65a4df94, 0x118932bf08e15442};

// log(gamma(2 + t)) / t, for t from -0.5 to 0.5.
static __constant long cutocl_log_gamma_table[] = {
    20, 0x447e979f22, -0x9004e0d2a8, 0xda056d84d1, -0x1ce17528bcf, 0x404804af8e4, -0x893b75eaac0,
    0x1258f3057731, -0x279677c6d5b1, 0x560382be9561, -0xbc6f4d5ba95c, 0x1a127afee53e8,
    -0x3a7fa96cf3838, 0x859b57c3bce50, -0x138ac5c2d48207, 0x2f5badd5b6a62e, -0x79013f08636eb9,
    0x151322ac7d84898, -0x44f8006955d826c, 0x14a34cc4a60fa646, 0x1b0ee6072093ce17};

// Stirling's series for log(gamma(1 / x)), over x, with t = x^2, for t from 0 to 0.0156.
static __constant long cutocl_stirling_table[] = {
    8, -0x155b3a71b66a2d8, 0x65b6d01852c64b, -0x1f5ff2fdcdf048, 0xdca7b6b2c90c9, -0x9c09bf60380a3,
    0xd00d00cf706df, -0x2d82d82d82d652, 0x555555555555555};
