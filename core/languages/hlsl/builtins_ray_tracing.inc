R"builtins(
// HLSL's ray tracing: pipelines, inline queries, reordering and subobjects.

struct RaytracingAccelerationStructure {};
struct RayDesc { float3 Origin; float TMin; float3 Direction; float TMax; };
struct BuiltInTriangleIntersectionAttributes { float2 barycentrics; };

typedef uint RAY_FLAG;
static const uint RAY_FLAG_NONE = 0x0;
static const uint RAY_FLAG_FORCE_OPAQUE = 0x1;
static const uint RAY_FLAG_FORCE_NON_OPAQUE = 0x2;
static const uint RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4;
static const uint RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8;
static const uint RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10;
static const uint RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20;
static const uint RAY_FLAG_CULL_OPAQUE = 0x40;
static const uint RAY_FLAG_CULL_NON_OPAQUE = 0x80;
static const uint RAY_FLAG_SKIP_TRIANGLES = 0x100;
static const uint RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
static const uint RAY_FLAG_FORCE_OMM_2_STATE = 0x400;
static const uint HIT_KIND_NONE = 0;
static const uint HIT_KIND_TRIANGLE_FRONT_FACE = 254;
static const uint HIT_KIND_TRIANGLE_BACK_FACE = 255;

// Pipelines
template <typename Payload> void TraceRay(RaytracingAccelerationStructure scene, uint rayFlags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex, RayDesc ray, inout Payload payload);
template <typename Payload> void CallShader(uint shaderIndex, inout Payload parameter);
template <typename Attributes> bool ReportHit(float distance, uint hitKind, Attributes attributes);
void IgnoreHit();
void AcceptHitAndEndSearch();
uint3 DispatchRaysIndex();
uint3 DispatchRaysDimensions();
float3 WorldRayOrigin();
float3 WorldRayDirection();
float3 ObjectRayOrigin();
float3 ObjectRayDirection();
float RayTMin();
float RayTCurrent();
uint RayFlags();
uint InstanceIndex();
uint InstanceID();
uint GeometryIndex();
uint PrimitiveIndex();
uint HitKind();
float3x4 ObjectToWorld();
float3x4 WorldToObject();
float3x4 ObjectToWorld3x4();
float4x3 ObjectToWorld4x3();
float3x4 WorldToObject3x4();
float4x3 WorldToObject4x3();

// Inline queries
typedef uint RAYQUERY_FLAG;
static const uint RAYQUERY_FLAG_NONE = 0;
static const uint RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS = 1;
typedef uint COMMITTED_STATUS;
static const uint COMMITTED_NOTHING = 0;
static const uint COMMITTED_TRIANGLE_HIT = 1;
static const uint COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2;
typedef uint CANDIDATE_TYPE;
static const uint CANDIDATE_NON_OPAQUE_TRIANGLE = 0;
static const uint CANDIDATE_PROCEDURAL_PRIMITIVE = 1;
template <uint ConstantRayFlags, uint QueryFlags = 0> struct RayQuery {
  void TraceRayInline(RaytracingAccelerationStructure scene, uint rayFlags, uint instanceMask, RayDesc ray);
  bool Proceed();
  void Abort();
  void CommitNonOpaqueTriangleHit();
  void CommitProceduralPrimitiveHit(float distance);
  uint RayFlags();
  float3 WorldRayOrigin();
  float3 WorldRayDirection();
  float RayTMin();
  uint CandidateType();
  float CandidateTriangleRayT();
  bool CandidateProceduralPrimitiveNonOpaque();
  uint CandidateInstanceIndex();
  uint CandidateInstanceID();
  uint CandidateInstanceContributionToHitGroupIndex();
  uint CandidateGeometryIndex();
  uint CandidatePrimitiveIndex();
  float3 CandidateObjectRayOrigin();
  float3 CandidateObjectRayDirection();
  float3x4 CandidateObjectToWorld3x4();
  float4x3 CandidateObjectToWorld4x3();
  float3x4 CandidateWorldToObject3x4();
  float4x3 CandidateWorldToObject4x3();
  float2 CandidateTriangleBarycentrics();
  bool CandidateTriangleFrontFace();
  uint CommittedStatus();
  float CommittedRayT();
  uint CommittedInstanceIndex();
  uint CommittedInstanceID();
  uint CommittedInstanceContributionToHitGroupIndex();
  uint CommittedGeometryIndex();
  uint CommittedPrimitiveIndex();
  float3 CommittedObjectRayOrigin();
  float3 CommittedObjectRayDirection();
  float3x4 CommittedObjectToWorld3x4();
  float4x3 CommittedObjectToWorld4x3();
  float3x4 CommittedWorldToObject3x4();
  float4x3 CommittedWorldToObject4x3();
  float2 CommittedTriangleBarycentrics();
  bool CommittedTriangleFrontFace();
};

// Reordering
namespace dx {
struct HitObject {
  static HitObject MakeNop();
  static HitObject MakeMiss(uint rayFlags, uint missIndex, RayDesc ray);
  template <typename Query> static HitObject FromRayQuery(Query query);
  template <typename Query, typename Attributes> static HitObject FromRayQuery(Query query, uint hitKind, Attributes attributes);
  template <typename Payload> static HitObject TraceRay(RaytracingAccelerationStructure scene, uint rayFlags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex, RayDesc ray, inout Payload payload);
  template <typename Payload> static void Invoke(HitObject hit, inout Payload payload);
  bool IsHit();
  bool IsMiss();
  bool IsNop();
  uint GetRayFlags();
  uint GetInstanceIndex();
  uint GetInstanceID();
  uint GetGeometryIndex();
  uint GetPrimitiveIndex();
  uint GetHitKind();
  uint GetShaderTableIndex();
  float GetRayTMin();
  float GetRayTCurrent();
  float3 GetWorldRayOrigin();
  float3 GetWorldRayDirection();
  float3 GetObjectRayOrigin();
  float3 GetObjectRayDirection();
  float3x4 GetObjectToWorld3x4();
  float4x3 GetObjectToWorld4x3();
  float3x4 GetWorldToObject3x4();
  float4x3 GetWorldToObject4x3();
  template <typename Attributes> void GetAttributes(out Attributes attributes);
  void SetShaderTableIndex(uint index);
  uint LoadLocalRootTableConstant(uint offset);
};
void MaybeReorderThread(HitObject hit);
void MaybeReorderThread(uint hint, uint hintBits);
void MaybeReorderThread(HitObject hit, uint hint, uint hintBits);
}

// Subobjects. The first flag's name is misspelled in DXC.
static const uint STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 0x1;
static const uint STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 0x2;
static const uint RAYTRACING_PIPELINE_FLAG_NONE = 0x0;
static const uint RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES = 0x100;
static const uint RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
static const uint RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS = 0x400;
struct StateObjectConfig {};
struct GlobalRootSignature {};
struct LocalRootSignature {};
struct SubobjectToExportsAssociation {};
struct RaytracingShaderConfig {};
struct RaytracingPipelineConfig {};
struct RaytracingPipelineConfig1 {};
struct TriangleHitGroup {};
struct ProceduralPrimitiveHitGroup {};
)builtins"
