R"builtins(
// What glslang knows through its grammar or by special rules, so that its symbol table does not show it.
// This is read before builtins.inc, whose generator leaves out every function that is declared here.

struct rayQueryEXT;
struct hitObjectNV;
struct hitObjectEXT;
struct attachmentEXT;
struct iattachmentEXT;
struct uattachmentEXT;
struct __samplerExternal2DY2YEXT;

template <typename T, int Scope, int Rows, int Columns, int Use> struct coopmat { T operator[](uint index); int length(); };
template <int Bits, int Scope, int Rows, int Columns> struct fcoopmatNV { __any operator[](uint index); int length(); };
template <int Bits, int Scope, int Rows, int Columns> struct icoopmatNV { __any operator[](uint index); int length(); };
template <int Bits, int Scope, int Rows, int Columns> struct ucoopmatNV { __any operator[](uint index); int length(); };
template <typename T, int Components> struct coopvecNV { T operator[](uint index); int length(); };
template <int Dimensions, int ClampMode = 0> struct tensorLayoutNV {};
template <int Dimensions, bool HasDimensions = false, int P0 = 0, int P1 = 1, int P2 = 2, int P3 = 3, int P4 = 4> struct tensorViewNV {};
template <typename T, int Rank> struct tensorARM {};

template <typename T> T nonuniformEXT(T value);
void debugPrintfEXT(...);
void abortEXT(...);
void saturatedConvertEXT(out __any result, __any value);
__any createTensorViewNV(uint dimensions, ...);
__any createTensorLayoutNV(uint dimensions, ...);
template <typename T> T coopMatMulAdd(__any a, __any b, T c, int matrixOperands = 0);
template <typename T> T coopMatMulAddNV(__any a, __any b, T c);
void coopMatLoadNV(out __any m, __any buf, uint element, uint stride, bool colMajor);
void coopMatStoreNV(__any m, out __any buf, uint element, uint stride, bool colMajor);
void coopMatStore(__any m, out __any buf, uint element, uint stride, int matrixLayout);
void coopMatLoadTensorNV(inout __any m, __any buf, uint element, __any tensorLayout, ...);
void coopMatStoreTensorNV(__any m, out __any buf, uint element, __any tensorLayout, ...);
void coopMatPerElementNV(out __any result, __any m, __any function, ...);
void coopMatPerElementEXT(out __any result, __any m, __any function, ...);
)builtins"
