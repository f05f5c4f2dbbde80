R"docs(
// What HLSL's built-ins do. docs/builtins.md explains the notation. Slang shows these lines too.

https://learn.microsoft.com/en-us/windows/win32/direct3dhlsl/dx-graphics-hlsl-{lower}

// Angles and powers
sin: The sine of an angle in radians.
cos: The cosine of an angle in radians.
tan: The tangent of an angle in radians.
sincos: Writes both the sine and the cosine of an angle in radians.
asin: The angle whose sine is x, from -π/2 to π/2. x must be from -1 to 1.
acos: The angle whose cosine is x, from 0 to π. x must be from -1 to 1.
atan: The angle whose tangent is x, from -π/2 to π/2.
atan2: The angle of the point (x, y), from -π to π. y comes first.
sinh: The hyperbolic sine.
cosh: The hyperbolic cosine.
tanh: The hyperbolic tangent.
degrees: Converts an angle from radians to degrees.
radians: Converts an angle from degrees to radians.
exp: e to the power x.
exp2: 2 to the power x.
log: The natural logarithm. NaN for a negative number.
log2: The logarithm to base 2. NaN for a negative number.
log10: The logarithm to base 10. NaN for a negative number.
sqrt: The square root. NaN for a negative number.
rsqrt: 1 / sqrt(x).
pow: Raises a base to a power. A negative base can give NaN, even with a whole exponent.
ldexp: The mantissa times 2 to the power of the exponent.
frexp: Splits a number into a mantissa and a power of 2.

// Rounding and ranges
floor: Rounds down to a whole number.
ceil: Rounds up to a whole number.
round: Rounds to the nearest whole number, and a half to the even one.
trunc: Rounds towards zero.
frac: x - floor(x), which is not negative even when x is.
saturate: Keeps x from 0 to 1.
fmod: The remainder, with the dividend's sign. GLSL's mod takes the divisor's.
modf: Gives the fraction and writes the whole part, both with the sign of x.
abs: The value without its sign.
sign: -1, 0 or 1, as x is negative, zero or positive.
min: The smaller of two values, component by component.
max: The larger of two values, component by component.
clamp: Keeps x from low to high.
lerp: Blends linearly: the first value at 0 and the second at 1. The amount is not clamped.
step: 0 where x is below the edge, and else 1.
smoothstep: Eases from 0 to 1 along a cubic as x goes from low to high.
fma: a * b + addend, rounded once. HLSL has it only for doubles; see mad.
isfinite: Whether each component is neither infinite nor NaN.
isinf: Whether each component is infinite, of either sign.
isnan: Whether each component is not a number.
all: Whether no component is zero or false.
any: Whether at least one component is not zero or false.

// Vectors and matrices
dot: The dot product: the sum of the products of the components.
cross: The cross product, which is at right angles to both vectors.
length: The length of a vector.
distance: The distance between two points.
normalize: The vector of length 1 in the same direction. A zero vector has none.
reflect: Mirrors a direction that points at a surface. The normal must have length 1.
refract: Bends a unit direction by a ratio of refractive indices. Zero on total internal reflection.
faceforward: The normal, flipped unless the geometric normal faces against the incident vector.
lit: The ambient, diffuse and specular factors of Blinn-Phong lighting, and then 1.
determinant: The determinant of a square matrix.
transpose: Swaps the rows and the columns of a matrix.
mul: The product of linear algebra, which * is not. A vector is a row on the left and a column on the right.

// Bits and pixels
asfloat: The same bits, as a float.
asint: The same bits, as an int.
asuint: The same bits, as a uint. A double gives two.
D3DCOLORtoUBYTE4: Scales a colour to whole numbers up to 255, and swaps red with blue.
msad4: Four masked sums of the differences between bytes, for motion estimation.
ddx: How much a value changes from one pixel to the next in x. It needs uniform control flow.
ddy: How much a value changes from one pixel to the next in y. It needs uniform control flow.
fwidth: abs(ddx(value)) + abs(ddy(value)): about how much a value changes across a pixel.
clip: Discards the pixel if any component is negative.
GetRenderTargetSampleCount: How many samples each pixel of the render target has.
GetRenderTargetSamplePosition: Where a sample is, as an offset from the pixel's centre.

// Types
float @scalar: A 32-bit floating-point number.
double @scalar: A 64-bit floating-point number.
half @scalar: A 16-bit floating-point number with -enable-16bit-types, and else a 32-bit one.
int @scalar: A 32-bit signed integer.
uint dword @scalar: A 32-bit unsigned integer.
bool @scalar: True or false. In a buffer it takes 4 bytes.
min16float min16int min16uint @scalar: A number of at least 16 bits. Without -enable-16bit-types it takes 4 bytes in a buffer.
float16_t float32_t float64_t @scalar: A floating-point number of exactly that many bits.
int16_t int32_t int64_t @scalar: A signed integer of exactly that many bits.
uint16_t uint32_t uint64_t @scalar: An unsigned integer of exactly that many bits.
vector: A vector, given by its component type and its size.
matrix: A matrix, given by its component type, its rows and its columns.
SamplerState sampler @sampler: How a texture is filtered and wrapped. It takes an s register.
SamplerComparisonState @sampler: A sampler that compares depths, for SampleCmp and GatherCmp. It takes an s register.
ConstantBuffer @constants: A constant buffer that holds one struct. It takes a b register.
TextureBuffer @constants: Constants that are read as a texture is. It takes a t register.
PointStream LineStream TriangleStream @so-type: Where a geometry shader puts its vertices.
__Stream::Append @so-append: Adds a vertex to the strip.
*::RestartStrip @so-restartstrip: Ends the strip, so that the next vertex starts another.

// Methods of textures
*::Sample @to-sample: Samples with filtering. The mip level comes from derivatives, so it needs uniform control flow.
*::SampleBias @to-samplebias: As Sample, with a bias added to the mip level.
*::SampleLevel @to-samplelevel: Samples with filtering, at the given mip level. Any stage can call it.
*::SampleGrad @to-samplegrad: Samples with filtering, at the mip level that the given derivatives call for.
*::SampleCmp @to-samplecmp: Compares texels with a reference, and filters the results into a value from 0 to 1.
*::SampleCmpLevelZero @to-samplecmplevelzero: As SampleCmp, at mip level 0. Any stage can call it.
*::Gather @to-gather: The red component of each of the four texels that bilinear filtering would blend.
*::CalculateLevelOfDetail @to-calculate-lod: The mip level that Sample would use.
*::CalculateLevelOfDetailUnclamped @to-calculate-lod-unclamped: The mip level that Sample would use, before it is clamped.
*::GetSamplePosition @to-get-sample-position: Where a sample is, as an offset from the texel's centre.
*Texture*::GetDimensions __Image*::GetDimensions @to-getdimensions: Writes the size in texels, and the number of layers, levels or samples.
*Texture*::Load __Image*::Load @to-load: Reads one texel at integer coordinates, with no filtering or wrapping.

// Semantics
semantic::sv_position @semantics: Out of a vertex, its position in clip space. Into a pixel shader, the pixel's centre, its depth and w.
semantic::sv_target @semantics: The colour for the render target of that number.
semantic::sv_depth @semantics: Replaces the pixel's depth. Writing it can turn early depth tests off.
semantic::sv_depthgreaterequal semantic::sv_depthlessequal @semantics: Replaces the pixel's depth, moving it only one way, so that early depth tests can stay on.
semantic::sv_vertexid @semantics: The vertex's index.
semantic::sv_instanceid @semantics: The instance's index.
semantic::sv_primitiveid @semantics: The primitive's index in its draw.
semantic::sv_isfrontface @semantics: Whether the pixel is on the front of its triangle.
semantic::sv_sampleindex @semantics: The index of the sample being shaded. Reading it runs the shader once for each sample.
semantic::sv_coverage @semantics: A bit for each sample that the pixel covers.
semantic::sv_clipdistance @semantics: Distances to clip planes. The primitive is cut where one is negative.
semantic::sv_culldistance @semantics: A primitive is dropped if one of these is negative at all its vertices.
semantic::sv_rendertargetarrayindex @semantics: The layer of the render target that the primitive is drawn to.
semantic::sv_viewportarrayindex @semantics: The viewport and scissor that the primitive is drawn with.
semantic::sv_viewid @semantics: Which view of an instanced view is being drawn.
semantic::sv_barycentrics @semantics: The weight of each of the triangle's vertices at this pixel.
semantic::sv_shadingrate @semantics: How many pixels one run of the pixel shader covers.
attribute::unroll @for: Writes the loop out, once for each turn.
attribute::loop @for: Keeps the loop as a loop.
attribute::branch @if: Asks for a real branch, which runs only one side.
attribute::flatten @if: Asks to run both sides, and then to pick a result.

https://learn.microsoft.com/en-us/windows/win32/direct3dhlsl/{lower}
semantic::sv_dispatchthreadid @sv-dispatchthreadid: The thread's position in the whole dispatch: SV_GroupID times numthreads, plus SV_GroupThreadID.
semantic::sv_groupid @sv-groupid: The group's position in the dispatch.
semantic::sv_groupthreadid @sv-groupthreadid: The thread's position in its group.
semantic::sv_groupindex @sv-groupindex: SV_GroupThreadID as one number, in which x changes fastest.
semantic::sv_domainlocation @sv-domainlocation: Where the vertex is in its patch.
semantic::sv_tessfactor @sv-tessfactor: Into how many segments each edge of the patch is cut.
semantic::sv_insidetessfactor @sv-insidetessfactor: How finely the inside of the patch is cut.
semantic::sv_outputcontrolpointid @sv-outputcontrolpointid: The control point that this run of the hull shader makes.
semantic::sv_gsinstanceid @sv-gsinstanceid: Which instance of the geometry shader this is.
semantic::sv_stencilref @sv-stencilref: Replaces the stencil test's reference value for this pixel.
attribute::numthreads @sm5-attributes-numthreads: How many threads a group has on each axis.
attribute::earlydepthstencil @sm5-attributes-earlydepthstencil: Depth and stencil are tested, and written, before the shader runs.
attribute::domain @sm5-attributes-domain: The shape of the patch: "tri", "quad" or "isoline".
attribute::partitioning @sm5-attributes-partitioning: How tessellation factors are rounded.
attribute::outputtopology @sm5-attributes-outputtopology: The kind of primitive that is put out.
attribute::outputcontrolpoints @sm5-attributes-outputcontrolpoints: How many control points the hull shader makes.
attribute::patchconstantfunc @sm5-attributes-patchconstantfunc: The function that runs once for each patch, and gives its tessellation factors.
attribute::maxvertexcount @dx-graphics-hlsl-geometry-shader: The most vertices that the geometry shader puts out.
attribute::rootsignature @hlsl-specified-root-signature: The root signature that is compiled into the shader.

rcp: A quick approximation of 1 / x.
mad: a * b + addend, which the GPU may fuse.
dst: The vector (1, d, d², 1/d) of old lighting, from a squared distance and an inverse one.
asdouble: The double that has these two words as its bits.
f16tof32: Converts the 16-bit float in the low half of a uint to a float.
f32tof16: Converts a float to a 16-bit one, in the low half of a uint.
countbits: How many bits are set.
firstbithigh: The position of the highest set bit, or in a negative number of the highest clear one. All ones if there is none.
firstbitlow: The position of the lowest set bit. All ones if there is none.
reversebits: Reverses the order of the bits.
ddx_fine @ddx-fine: The derivative in x, from this pixel's own row of its 2×2 quad.
ddy_fine @ddy-fine: The derivative in y, from this pixel's own column of its 2×2 quad.
ddx_coarse @ddx-coarse: The derivative in x, which a whole 2×2 quad may share.
ddy_coarse @ddy-coarse: The derivative in y, which a whole 2×2 quad may share.
EvaluateAttributeCentroid: An input's value at a point that is inside both the pixel and the primitive.
EvaluateAttributeAtSample: An input's value at one sample of the pixel.
EvaluateAttributeSnapped: An input's value at an offset from the pixel's centre, in sixteenths of a pixel.
Process*TessFactors* @dx-graphics-hlsl-intrinsic-functions: Turns raw tessellation factors into rounded ones.
CheckAccessFullyMapped: Whether an access with this status touched only mapped tiles.
abort: Ends the draw or the dispatch, with an error message.
printf: Prints a formatted message, where the target can.
dot2add @hlsl-shader-model-6-4-features-for-direct3d-12: The dot product of two half2, added to a float.
dot4add_i8packed dot4add_u8packed @hlsl-shader-model-6-4-features-for-direct3d-12: The dot product of the four bytes of two uints, added to an integer.

// Barriers and atomics
GroupMemoryBarrier: Waits until accesses to groupshared memory are done, and not for other threads.
GroupMemoryBarrierWithGroupSync: Waits until all the group's threads are here, and their accesses to groupshared memory are done.
DeviceMemoryBarrier: Waits until accesses to UAVs are done, and not for other threads.
DeviceMemoryBarrierWithGroupSync: Waits until all the group's threads are here, and their accesses to UAVs are done.
AllMemoryBarrier: Waits until accesses to groupshared memory and UAVs are done, and not for other threads.
AllMemoryBarrierWithGroupSync: Waits until all the group's threads are here, and all their accesses to memory are done.
InterlockedAdd *::InterlockedAdd* @interlockedadd: Atomically adds, and can give what the memory held before.
InterlockedMin *::InterlockedMin* @interlockedmin: Atomically keeps the smaller value, and can give what the memory held before.
InterlockedMax *::InterlockedMax* @interlockedmax: Atomically keeps the larger value, and can give what the memory held before.
InterlockedAnd *::InterlockedAnd* @interlockedand: Atomically clears the bits that the value lacks, and can give what the memory held before.
InterlockedOr *::InterlockedOr* @interlockedor: Atomically sets the value's bits, and can give what the memory held before.
InterlockedXor *::InterlockedXor* @interlockedxor: Atomically flips the value's bits, and can give what the memory held before.
InterlockedExchange *::InterlockedExchange* @interlockedexchange: Atomically replaces a value, and gives what the memory held before.
InterlockedCompareStore* *::InterlockedCompareStore* @interlockedcomparestore: Atomically replaces a value if its bits are as expected.
InterlockedCompareExchange* *::InterlockedCompareExchange* @interlockedcompareexchange: Atomically replaces a value if its bits are as expected, and gives what the memory held before.

// Waves and quads
WaveGetLaneCount: How many lanes a wave has, active or not.
WaveGetLaneIndex: This lane's index in its wave.
WaveIsFirstLane: True only in the first active lane of the wave.
WaveActiveAllTrue @wavealltrue: Whether the condition holds in all the active lanes.
WaveActiveAnyTrue @waveanytrue: Whether the condition holds in any active lane.
WaveActiveBallot @waveballot: A bit for each active lane in which the condition holds.
WaveActiveCountBits: In how many active lanes the condition holds.
WavePrefixCountBits @waveprefixcountbytes: In how many active lanes before this one the condition holds.
WaveActiveAllEqual: Whether all the active lanes have the same value, component by component.
WaveReadLaneFirst @wavereadfirstlane: The value of the first active lane.
WaveReadLaneAt: The value of another lane, which must be active.
WaveActiveSum @waveallsum: The sum over the active lanes.
WaveActiveProduct @waveallproduct: The product over the active lanes.
WaveActiveMin @waveallmin: The smallest value among the active lanes.
WaveActiveMax @waveallmax: The largest value among the active lanes.
WaveActiveBitAnd @waveallbitand: The bits that all the active lanes have.
WaveActiveBitOr @waveallbitor: The bits that any active lane has.
WaveActiveBitXor @waveallbitxor: The bits that an odd number of active lanes have.
WavePrefixSum: The sum over the active lanes before this one.
WavePrefixProduct: The product over the active lanes before this one.
QuadReadAcrossX @quadswapx: The value of the other lane in this row of the 2×2 quad.
QuadReadAcrossY @quadswapy: The value of the other lane in this column of the 2×2 quad.
QuadReadAcrossDiagonal: The value of the opposite lane of the 2×2 quad.
QuadReadLaneAt: The value of one of the quad's four lanes.

// Methods of buffers
*::GatherRed *::GatherGreen *::GatherBlue *::GatherAlpha @texture2d-gatherred: That component of each of the four texels that bilinear filtering would blend.
*::GatherCmp* @texture2d-gathercmp: Compares each of the four texels that bilinear filtering would blend with a reference.
__Elements::Load @structuredbuffer-load: Reads the element at an index.
__Texels::GetDimensions @sm5-object-buffer: Writes the number of elements.
__Bytes::GetDimensions @sm5-object-byteaddressbuffer: Writes the size in bytes.
*StructuredBuffer::GetDimensions __CountedBuffer::GetDimensions @sm5-object-structuredbuffer: Writes the number of elements, and the bytes in each.
__Bytes::Load @byteaddressbuffer-load: Reads a uint, or the given type, at an offset in bytes that is aligned for it.
__Bytes::Load* @sm5-object-byteaddressbuffer: Reads that many uints at an offset in bytes, which is a multiple of 4.
__WritableBytes::Store @sm5-object-rwbyteaddressbuffer-store: Writes a value at an offset in bytes that is aligned for it.
__WritableBytes::Store* @sm5-object-rwbyteaddressbuffer: Writes that many uints at an offset in bytes, which is a multiple of 4.
*::IncrementCounter @sm5-object-rwstructuredbuffer-incrementcounter: Adds 1 to the buffer's hidden counter, and gives its value from before.
*::DecrementCounter @sm5-object-rwstructuredbuffer-decrementcounter: Takes 1 from the buffer's hidden counter, and gives its value afterwards.
AppendStructuredBuffer::Append @sm5-object-appendstructuredbuffer-append: Adds an element at the end.
*::Consume @sm5-object-consumestructuredbuffer-consume: Takes the last element off, and gives it.
*Texture*::mips @sm5-object-texture2d-mipsoperatorindex: The texels of each mip level: mips[level][position].
*Texture*::sample @sm5-object-texture2dms-sampleoperatorindex: The texels of each sample: sample[index][position].
TextureCube TextureCubeArray: A read-only cube map, or an array of them, sampled by direction. It takes a t register.
RWTexture2DMS RWTexture2DMSArray @sm5-object-rwtexture2d: A multisampled texture that is read and written. It takes a u register.

https://learn.microsoft.com/en-us/windows/win32/direct3dhlsl/sm5-object-{lower}
Texture1D Texture2D Texture3D: A read-only texture. It takes a t register.
Texture1DArray Texture2DArray: A read-only texture with layers, which its last coordinate picks. It takes a t register.
Texture2DMS Texture2DMSArray: A read-only multisampled texture, which cannot be filtered. It takes a t register.
RWTexture1D RWTexture2D RWTexture3D RWTexture1DArray RWTexture2DArray: A texture whose texels are read and written, with no filtering. It takes a u register.
Buffer: A read-only buffer of formatted elements. It takes a t register.
RWBuffer: A buffer of formatted elements that are read and written. It takes a u register.
StructuredBuffer: A read-only array of elements of any type. It takes a t register.
RWStructuredBuffer: An array of elements of any type that are read and written. It takes a u register.
ByteAddressBuffer: A read-only buffer that is addressed in bytes. It takes a t register.
RWByteAddressBuffer: A buffer that is addressed in bytes, and read and written. It takes a u register.
AppendStructuredBuffer: A buffer that threads add elements to, through a hidden counter. It takes a u register.
ConsumeStructuredBuffer: A buffer that threads take elements from, through a hidden counter. It takes a u register.
InputPatch: The control points that a hull shader is given.
OutputPatch: The control points that a hull shader has made.
*Patch::Length @inputpatch: How many control points the patch has.

https://learn.microsoft.com/en-us/windows/win32/direct3d12/{lower}
RasterizerOrdered* @rasterizer-order-views: A writable resource that overlapping pixels reach in the order of their primitives. It takes a u register.
NonUniformResourceIndex @resource-binding-in-hlsl: Marks a resource's index as one that may differ between the lanes of a wave.
RaytracingAccelerationStructure: The top-level structure of a scene that rays are traced through. It takes a t register.
RayDesc: A ray: the points Origin + t * Direction, for t from TMin to TMax.
RayDesc::Origin @raydesc: Where the ray is when t is 0.
RayDesc::Direction @raydesc: Which way the ray goes. It need not have length 1.
RayDesc::TMin RayDesc::TMax @raydesc: An end of the ray, in lengths of its direction.
TraceRay @traceray-function: Traces a ray, and runs the hit or miss shaders that it leads to.
CallShader @callshader-function: Runs a callable shader from the shader table.
ReportHit @reporthit-function: Reports a hit from an intersection shader, and gives whether it was accepted.
IgnoreHit @ignorehit-function: Rejects the hit and ends the any-hit shader. The search goes on.
AcceptHitAndEndSearch @accepthitandendsearch-function: Accepts the hit, and ends both the any-hit shader and the search.
DispatchRaysIndex: The thread's position in the grid of rays.
DispatchRaysDimensions: The size of the grid of rays.
WorldRayOrigin WorldRayDirection: The ray as it was traced, in world space.
ObjectRayOrigin ObjectRayDirection: The ray in the space of the instance that it meets.
RayTMin: Where the ray starts, in lengths of its direction.
RayTCurrent: Where the ray now ends, which in a hit shader is at the hit.
RayFlags: The flags that the ray was traced with.
InstanceIndex: The instance's index in the top-level structure.
InstanceID: The 24-bit number that the host gave to the instance.
PrimitiveIndex: The primitive's index in its geometry.
HitKind: Which face of a triangle was hit, or what the intersection shader reported.
HIT_KIND_* @hitkind: A result of HitKind.
ObjectToWorld ObjectToWorld3x4 ObjectToWorld4x3 @objecttoworld3x4: The instance's transform. The 4x3 form is its transpose.
WorldToObject WorldToObject3x4 WorldToObject4x3 @worldtoobject3x4: The inverse of the instance's transform. The 4x3 form is its transpose.
RAY_FLAG_FORCE_OPAQUE @ray_flag: Takes all geometry as opaque, so that no any-hit shader runs.
RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH @ray_flag: Stops at the first accepted hit, which need not be the closest.
RAY_FLAG_SKIP_CLOSEST_HIT_SHADER @ray_flag: Runs no closest-hit shader.
RAY_FLAG* @ray_flag: A flag for tracing a ray. Join several with |.

https://microsoft.github.io/DirectX-Specs/d3d/Raytracing.html
attribute::shader: Makes the function an entry point of that stage.
GeometryIndex: The geometry's index in its bottom-level structure.
BuiltInTriangleIntersectionAttributes: Where a ray hit a triangle.
BuiltInTriangleIntersectionAttributes::barycentrics: The weights of the triangle's second and third vertices.
RayQuery: The state of a ray that the shader traces by itself, with no hit or miss shaders.
RayQuery::TraceRayInline: Sets up a ray, which Proceed then traces.
RayQuery::Proceed: Traces on. True when there is a candidate for the shader to judge, and false when the search is over.
RayQuery::Abort: Ends the search early.
RayQuery::CommitNonOpaqueTriangleHit: Accepts the candidate triangle as a hit.
RayQuery::CommitProceduralPrimitiveHit: Accepts a hit at that distance within the candidate box.
RayQuery::CandidateType: Whether the candidate is a triangle that is not opaque, or a procedural primitive.
RayQuery::CommittedStatus: Whether nothing, a triangle or a procedural primitive has been hit.
RayQuery::Candidate*: That property of the candidate at which Proceed stopped.
RayQuery::Committed*: That property of the closest hit that has been accepted.
RayQuery::Ray* RayQuery::WorldRay*: That part of the ray, as it was set up.
COMMITTED_*: What RayQuery's CommittedStatus gives.
CANDIDATE_*: What RayQuery's CandidateType gives.
dx::HitObject: A hit or a miss that has been found, and whose shader has not run yet.
dx::MaybeReorderThread: Lets the GPU regroup threads by hit or by hint, so that similar work runs together.
HitObject::TraceRay: Traces a ray, without running its closest-hit or miss shader.
HitObject::Invoke: Runs the closest-hit or miss shader that a hit object stands for.
HitObject::Get*: That property of the hit or of its ray.
HitObject::Is*: Whether the object is of that kind: a hit, a miss or nothing.
HitObject::Make* HitObject::FromRayQuery: Makes a hit object without tracing a ray.

https://microsoft.github.io/DirectX-Specs/d3d/{name}.html
ResourceDescriptorHeap @HLSL_SM_6_6_DynamicResources: Gives any buffer or texture of the bound heap, by its index.
SamplerDescriptorHeap @HLSL_SM_6_6_DynamicResources: Gives any sampler of the bound heap, by its index.
attribute::wavesize @HLSL_SM_6_6_WaveSize: How many lanes a wave must have for this shader.
IsHelperLane @HLSL_ShaderModel6_6: Whether this lane runs only to give derivatives to its neighbours.
pack_s8 pack_u8 @HLSL_SM_6_6_Pack_Unpack_Intrinsics: Packs the low byte of each of four integers into 32 bits.
pack_clamp_s8 pack_clamp_u8 @HLSL_SM_6_6_Pack_Unpack_Intrinsics: Clamps four integers to a byte's range, and packs them into 32 bits.
unpack_* @HLSL_SM_6_6_Pack_Unpack_Intrinsics: Unpacks four bytes into wider integers.
QuadAll @HLSL_SM_6_7_QuadAny_QuadAll: Whether the condition holds in all the lanes of the quad.
QuadAny @HLSL_SM_6_7_QuadAny_QuadAll: Whether the condition holds in any lane of the quad.
*::SampleCmpLevel @HLSL_SM_6_7_Advanced_Texture_Ops: As SampleCmp, at the given mip level.
*::GatherRaw @HLSL_SM_6_7_Advanced_Texture_Ops: The unconverted bits of the four texels that bilinear filtering would blend.
*::SampleCmpBias @HLSL_ShaderModel6_8: As SampleCmp, with a bias added to the mip level.
*::SampleCmpGrad @HLSL_ShaderModel6_8: As SampleCmp, at the mip level that the given derivatives call for.
WaveMatch @HLSL_ShaderModel6_5: A bit for each active lane that has the same value as this one.
WaveMultiPrefix* @HLSL_ShaderModel6_5: The operation over the active lanes before this one, among those in the mask.
SetMeshOutputCounts @MeshShader: Says how much the group puts out. Call it before writing any output.
DispatchMesh @MeshShader: Launches that many mesh shader groups, and hands them the payload.
FeedbackTexture2D FeedbackTexture2DArray @SamplerFeedback: Records which parts and mip levels of a texture sampling wanted. It takes a u register.
*::WriteSamplerFeedback* @SamplerFeedback: Records what the matching Sample call would read.

https://microsoft.github.io/DirectX-Specs/d3d/WorkGraphs.html
Barrier: Orders accesses to the given kinds of memory, and with GROUP_SYNC waits for the group.
*NodeInputRecord *NodeInputRecords: What a node of a work graph was launched with.
NodeOutput NodeOutputArray EmptyNodeOutput EmptyNodeOutputArray: Where a node sends work to other nodes.
*NodeOutputRecords: Records for another node. Fill them, and then call OutputComplete.
NodeOutput::Get*Records: Reserves records for the next node. All the group's threads must call it.
*::OutputComplete: Sends the records on. All the group's threads must call it.
__OneRecord::Get __Records::Get: The record's data.
GetRemainingRecursionLevels: How many more times this node may launch itself.

https://github.com/microsoft/DirectXShaderCompiler/wiki/HLSL-2021
select: Picks from two values by a condition, component by component. Both are evaluated.
and: Logical and, component by component. Both sides are evaluated.
or: Logical or, component by component. Both sides are evaluated.

https://github.com/microsoft/DirectXShaderCompiler/wiki/16-Bit-Scalar-Types
asfloat16 asint16 asuint16: The same 16 bits, as that type.

https://github.com/microsoft/DirectXShaderCompiler/blob/main/docs/SPIR-V.rst
SubpassInput SubpassInputMS: An attachment that an earlier Vulkan subpass wrote.
*::SubpassLoad: Reads the attachment at this pixel.
vk::RawBufferLoad: Reads a value at a buffer's device address.
vk::RawBufferStore: Writes a value at a buffer's device address.
vk::BufferPointer: A typed device address.
BufferPointer::Get: What the pointer leads to.
vk::ReadClock: Reads the clock of the subgroup or of the device.
vk::SampledTexture*: A texture with its own sampler, in one descriptor.
attribute::vk::binding: The resource's binding on Vulkan, and then its descriptor set.
attribute::vk::location: The location of an input or an output on Vulkan.
attribute::vk::push_constant: The bytes come with the command buffer, and take no descriptor.
attribute::vk::constant_id: Makes a specialization constant, which the host can set when it creates the pipeline.
attribute::vk::offset: Where the member starts on Vulkan, in bytes.
attribute::vk::image_format: The storage image's format on Vulkan.
attribute::vk::input_attachment_index: Which of the subpass's input attachments this is.
)docs"
