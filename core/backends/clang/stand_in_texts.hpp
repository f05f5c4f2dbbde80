// The text of the stand-in headers. Each declares only types whose layout is the same in every release of its
// library, so whatever else a program uses is an error, and makes the types that it touches unknown.
// A struct has a constructor where the library's has one, since that lets a derived class use its padding.
#pragma once

#include <string_view>

namespace core::clang::stand_in_texts {

inline constexpr std::string_view c_library = R"(
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
#define SHADELENS_BITS(N) typedef __INT##N##_TYPE__ int##N##_t; typedef __UINT##N##_TYPE__ uint##N##_t;
SHADELENS_BITS(8) SHADELENS_BITS(16) SHADELENS_BITS(32) SHADELENS_BITS(64)
#if !defined(__cplusplus) && __STDC_VERSION__ < 202311L
#define bool _Bool
#define true 1
#define false 0
#endif
)";

inline constexpr std::string_view cpp_library = R"(
#include <stddef.h>
#include <stdint.h>
namespace std {
using ::size_t; using ::ptrdiff_t; using ::intptr_t; using ::uintptr_t;
using ::int8_t; using ::int16_t; using ::int32_t; using ::int64_t;
using ::uint8_t; using ::uint16_t; using ::uint32_t; using ::uint64_t;
enum class byte : unsigned char {};
template <class T, size_t N> struct array { T elements[N]; };
template <class T> struct array<T, 0>;
}
)";

inline constexpr std::string_view glm = R"(
#ifndef GLM_SETUP_INCLUDED
#define GLM_SETUP_INCLUDED
#include <stddef.h>
#include <stdint.h>
namespace glm {
typedef int length_t;
enum qualifier { packed_highp, packed_mediump, packed_lowp, highp = 0, mediump, lowp, packed = 0, defaultp = 0 };
typedef qualifier precision;
template <length_t L, class T, qualifier Q = defaultp> struct vec;
#define SHADELENS_VEC(L, ...) template <class T, qualifier Q> struct vec<L, T, Q> { \
  T __VA_ARGS__; vec() = default; template <class... A> vec(const A&...); T& operator[](int) const; };
SHADELENS_VEC(1, x) SHADELENS_VEC(2, x, y) SHADELENS_VEC(3, x, y, z) SHADELENS_VEC(4, x, y, z, w)
template <length_t C, length_t R, class T, qualifier Q = defaultp> struct mat {
  vec<R, T, Q> value[C];
  mat() = default; template <class... A> mat(const A&...); vec<R, T, Q>& operator[](int) const;
};
template <class T, qualifier Q = defaultp> struct qua {
#ifdef GLM_FORCE_QUAT_DATA_WXYZ
  T w, x, y, z;
#else
  T x, y, z, w;
#endif
  qua() = default; template <class... A> qua(const A&...);
};
#define SHADELENS_VECS(P, T, Q) typedef vec<1, T, Q> P##vec1; typedef vec<2, T, Q> P##vec2; \
  typedef vec<3, T, Q> P##vec3; typedef vec<4, T, Q> P##vec4;
#define SHADELENS_COLUMNS(P, C, T, Q) typedef mat<C, C, T, Q> P##mat##C; typedef mat<C, 2, T, Q> P##mat##C##x2; \
  typedef mat<C, 3, T, Q> P##mat##C##x3; typedef mat<C, 4, T, Q> P##mat##C##x4;
#define SHADELENS_REALS(P, T, Q) SHADELENS_VECS(P, T, Q) typedef qua<T, Q> P##quat; \
  SHADELENS_COLUMNS(P, 2, T, Q) SHADELENS_COLUMNS(P, 3, T, Q) SHADELENS_COLUMNS(P, 4, T, Q)
#define SHADELENS_INTEGERS(P, N, Q) \
  SHADELENS_VECS(P##i##N, int##N##_t, Q) SHADELENS_VECS(P##u##N, uint##N##_t, Q)
#define SHADELENS_ALL(P, Q) SHADELENS_REALS(P, float, Q) SHADELENS_REALS(P##d, double, Q) \
  SHADELENS_REALS(P##f32, float, Q) SHADELENS_REALS(P##f64, double, Q) SHADELENS_VECS(P##f, float, Q) \
  SHADELENS_VECS(P##i, int, Q) SHADELENS_VECS(P##u, unsigned, Q) SHADELENS_VECS(P##b, bool, Q) \
  SHADELENS_INTEGERS(P, 8, Q) SHADELENS_INTEGERS(P, 16, Q) SHADELENS_INTEGERS(P, 32, Q) SHADELENS_INTEGERS(P, 64, Q)
SHADELENS_ALL(, defaultp) SHADELENS_ALL(highp_, highp) SHADELENS_ALL(mediump_, mediump) SHADELENS_ALL(lowp_, lowp)
#define SHADELENS_SCALARS(N) typedef ::int##N##_t int##N, i##N; typedef ::uint##N##_t uint##N, u##N;
SHADELENS_SCALARS(8) SHADELENS_SCALARS(16) SHADELENS_SCALARS(32) SHADELENS_SCALARS(64)
typedef unsigned uint;
typedef float float32, f32;
typedef double float64, f64;
}
#endif
)";

inline constexpr std::string_view directx_math = R"(
#ifndef XM_CALLCONV
#define XM_CALLCONV
#include <sal.h>
#include <stddef.h>
#include <stdint.h>
#define XM_ALIGNED_DATA(N) alignas(N)
#define XM_ALIGNED_STRUCT(N) struct alignas(N)
#define XMGLOBALCONST extern const
#define XM_CONSTEXPR constexpr
#define XM_DEPRECATED
#define SHADELENS_XM(NAME, ...) \
  struct NAME { __VA_ARGS__; NAME() = default; template <class... A> NAME(const A&...); };
#define SHADELENS_XM_ALIGNED(NAME, ...) SHADELENS_XM(NAME, __VA_ARGS__) \
  struct alignas(16) NAME##A : NAME { using NAME::NAME; };
namespace DirectX {
#ifdef _XM_NO_INTRINSICS_
struct XMVECTOR { union { float vector4_f32[4]; uint32_t vector4_u32[4]; }; };
#else
typedef float XMVECTOR __attribute__((__vector_size__(16), __aligned__(16)));
#endif
SHADELENS_XM(XMMATRIX, XMVECTOR r[4])
typedef const XMVECTOR &FXMVECTOR, &GXMVECTOR, &HXMVECTOR, &CXMVECTOR;
typedef const XMMATRIX &FXMMATRIX, &CXMMATRIX;
struct alignas(16) XMVECTORF32 { union { float f[4]; XMVECTOR v; }; operator XMVECTOR() const; };
struct alignas(16) XMVECTORI32 { union { int32_t i[4]; XMVECTOR v; }; operator XMVECTOR() const; };
struct alignas(16) XMVECTORU32 { union { uint32_t u[4]; XMVECTOR v; }; operator XMVECTOR() const; };
SHADELENS_XM_ALIGNED(XMFLOAT2, float x, y)
SHADELENS_XM_ALIGNED(XMFLOAT3, float x, y, z)
SHADELENS_XM_ALIGNED(XMFLOAT4, float x, y, z, w)
SHADELENS_XM(XMFLOAT3X3, float m[3][3])
SHADELENS_XM_ALIGNED(XMFLOAT4X3, float m[4][3])
SHADELENS_XM_ALIGNED(XMFLOAT3X4, float m[3][4])
SHADELENS_XM_ALIGNED(XMFLOAT4X4, float m[4][4])
SHADELENS_XM(XMINT2, int32_t x, y) SHADELENS_XM(XMINT3, int32_t x, y, z) SHADELENS_XM(XMINT4, int32_t x, y, z, w)
SHADELENS_XM(XMUINT2, uint32_t x, y) SHADELENS_XM(XMUINT3, uint32_t x, y, z)
SHADELENS_XM(XMUINT4, uint32_t x, y, z, w)
namespace PackedVector {
typedef uint16_t HALF;
#define SHADELENS_XM_PACKED(NAME, T, TWO, FOUR) \
  SHADELENS_XM(NAME##2, union { struct { T x, y; }; TWO v; }) \
  SHADELENS_XM(NAME##4, union { struct { T x, y, z, w; }; FOUR v; })
#define SHADELENS_XM_NORMALIZED(NAME, ...) \
  SHADELENS_XM_PACKED(NAME, __VA_ARGS__) SHADELENS_XM_PACKED(NAME##N, __VA_ARGS__)
SHADELENS_XM_PACKED(XMHALF, HALF, uint32_t, uint64_t)
SHADELENS_XM_NORMALIZED(XMSHORT, int16_t, uint32_t, uint64_t)
SHADELENS_XM_NORMALIZED(XMUSHORT, uint16_t, uint32_t, uint64_t)
SHADELENS_XM_NORMALIZED(XMBYTE, int8_t, uint16_t, uint32_t)
SHADELENS_XM_NORMALIZED(XMUBYTE, uint8_t, uint16_t, uint32_t)
SHADELENS_XM(XMCOLOR, union { struct { uint8_t b, g, r, a; }; uint32_t c; })
SHADELENS_XM(XMFLOAT3PK, uint32_t v) SHADELENS_XM(XMFLOAT3SE, uint32_t v) SHADELENS_XM(XMXDECN4, uint32_t v)
SHADELENS_XM(XMUDECN4, uint32_t v) SHADELENS_XM(XMUDEC4, uint32_t v)
SHADELENS_XM(XMU565, uint16_t v) SHADELENS_XM(XMU555, uint16_t v) SHADELENS_XM(XMUNIBBLE4, uint16_t v)
}
}
#endif
)";

/// Each of these gets an empty macro, and so does each with `opt_`, `z_` or `opt_z_` after it.
inline constexpr std::string_view plain_annotations =
    "_In_ _Out_ _Inout_ _Outptr_ _Outptr_result_maybenull_ _Outptr_result_nullonfailure_ _COM_Outptr_ _Ret_ "
    "_Ret_maybenull_ _Ret_notnull_ _Reserved_ _Check_return_ _Must_inspect_result_ _Use_decl_annotations_ "
    "_Printf_format_string_ _Null_terminated_ _Field_ _Notnull_ _Maybenull_";
/// The same, for those that take arguments.
inline constexpr std::string_view annotations_with_arguments =
    "_In_reads_ _In_reads_bytes_ _In_count_ _In_bytecount_ _In_range_ _Out_writes_ _Out_writes_bytes_ "
    "_Out_writes_all_ _Out_writes_bytes_all_ _Out_writes_to_ _Out_writes_bytes_to_ _Out_range_ _Inout_updates_ "
    "_Inout_updates_bytes_ _Inout_updates_all_ _Outptr_result_buffer_ _Outptr_result_bytebuffer_ _Field_size_ "
    "_Field_size_bytes_ _Field_size_full_ _Field_size_bytes_full_ _Field_size_part_ _Field_range_ _Ret_range_ "
    "_Success_ _When_ _Analysis_assume_ _Return_type_success_ _Struct_size_bytes_";

inline constexpr std::string_view windows = R"(
#include <sal.h>
#include <stddef.h>
#include <stdint.h>
#ifdef _WIN32
typedef long LONG, HRESULT;
typedef unsigned long ULONG, DWORD;
#else
typedef int LONG, HRESULT;
typedef unsigned ULONG, DWORD;
#endif
typedef char CHAR;
typedef signed char INT8;
typedef unsigned char BYTE, UCHAR, UINT8, BOOLEAN;
typedef short SHORT, INT16;
typedef unsigned short WORD, USHORT, UINT16;
typedef int BOOL, INT, INT32, LONG32;
typedef unsigned UINT, UINT32, ULONG32, DWORD32;
typedef long long LONGLONG, LONG64, INT64;
typedef unsigned long long ULONGLONG, ULONG64, UINT64, DWORD64, DWORDLONG, D3D12_GPU_VIRTUAL_ADDRESS;
typedef intptr_t INT_PTR, LONG_PTR;
typedef uintptr_t UINT_PTR, ULONG_PTR, DWORD_PTR, SIZE_T;
typedef float FLOAT;
typedef void *HANDLE, *LPVOID;
#define TRUE 1
#define FALSE 0
#define WINAPI
#define CALLBACK
#define STDMETHODCALLTYPE
)";

inline constexpr std::string_view vulkan = R"(
#ifndef VULKAN_CORE_H_
#include <stddef.h>
#include <stdint.h>
typedef uint32_t VkBool32, VkFlags, VkSampleMask;
typedef uint64_t VkDeviceAddress, VkDeviceSize, VkFlags64;
typedef struct VkExtent2D { uint32_t width, height; } VkExtent2D;
typedef struct VkExtent3D { uint32_t width, height, depth; } VkExtent3D;
typedef struct VkTransformMatrixKHR { float matrix[3][4]; } VkTransformMatrixKHR;
typedef struct VkDispatchIndirectCommand { uint32_t x, y, z; } VkDispatchIndirectCommand;
typedef struct VkDrawIndirectCommand {
  uint32_t vertexCount, instanceCount, firstVertex, firstInstance;
} VkDrawIndirectCommand;
typedef struct VkDrawIndexedIndirectCommand {
  uint32_t indexCount, instanceCount, firstIndex; int32_t vertexOffset; uint32_t firstInstance;
} VkDrawIndexedIndirectCommand;
typedef struct VkDrawMeshTasksIndirectCommandEXT {
  uint32_t groupCountX, groupCountY, groupCountZ;
} VkDrawMeshTasksIndirectCommandEXT;
#endif
)";

inline constexpr std::string_view opengl = R"(
#include <stdint.h>
typedef unsigned char GLboolean, GLubyte;
typedef signed char GLbyte;
typedef short GLshort;
typedef unsigned short GLushort, GLhalf;
typedef int GLint, GLsizei;
typedef unsigned GLuint, GLenum, GLbitfield;
typedef int64_t GLint64;
typedef uint64_t GLuint64;
typedef float GLfloat;
typedef double GLdouble;
)";

inline constexpr std::string_view sdl = R"(
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define SHADELENS_SDL(N) typedef int##N##_t Sint##N; typedef uint##N##_t Uint##N;
SHADELENS_SDL(8) SHADELENS_SDL(16) SHADELENS_SDL(32) SHADELENS_SDL(64)
typedef struct SDL_FPoint { float x, y; } SDL_FPoint;
typedef struct SDL_FRect { float x, y, w, h; } SDL_FRect;
typedef struct SDL_FColor { float r, g, b, a; } SDL_FColor;
)";

}  // namespace core::clang::stand_in_texts
