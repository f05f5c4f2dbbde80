R"docs(
// What GLSL's built-ins do, and the names of their parameters. docs/builtins.md explains the notation.

https://registry.khronos.org/OpenGL-Refpages/gl4/html/{name}.xhtml

// Angles
radians(degrees): Converts an angle from degrees to radians.
degrees(radians): Converts an angle from radians to degrees.
sin(angle): The sine of an angle in radians.
cos(angle): The cosine of an angle in radians.
tan(angle): The tangent of an angle in radians.
asin(x): The angle whose sine is x, from -π/2 to π/2. Undefined unless x is from -1 to 1.
acos(x): The angle whose cosine is x, from 0 to π. Undefined unless x is from -1 to 1.
atan(slope | y, x): The angle of a slope, from -π/2 to π/2; or of the point (x, y), from -π to π.
sinh(x): The hyperbolic sine.
cosh(x): The hyperbolic cosine.
tanh(x): The hyperbolic tangent.
asinh(x): The inverse of sinh.
acosh(x): The inverse of cosh. Undefined below 1.
atanh(x): The inverse of tanh. Undefined unless x is between -1 and 1.

// Powers
pow(base, exponent): Raises a base to a power. Undefined for a negative base, and for 0 to a power of 0 or less.
exp(x): e to the power x.
exp2(x): 2 to the power x.
log(x): The natural logarithm. Undefined unless x is positive.
log2(x): The logarithm to base 2. Undefined unless x is positive.
sqrt(x): The square root. Undefined for a negative number.
inversesqrt(x): 1 / sqrt(x). Undefined unless x is positive.
frexp(x, exponent): Splits a number into a mantissa, whose size is from 0.5 up to 1, and a power of 2.
ldexp(mantissa, exponent): The mantissa times 2 to the power of the exponent.

// Rounding and ranges
abs(x): The value without its sign.
sign(x): -1, 0 or 1, as x is negative, zero or positive.
floor(x): Rounds down to a whole number.
ceil(x): Rounds up to a whole number.
trunc(x): Rounds towards zero.
round(x): Rounds to the nearest whole number. The driver chooses which way a half goes.
roundEven(x): Rounds to the nearest whole number, and a half to the even one.
fract(x): x - floor(x), which is not negative even when x is.
mod(dividend, divisor): The remainder, with the divisor's sign. HLSL's fmod takes the dividend's.
modf(x, whole): Gives the fraction and writes the whole part, both with the sign of x.
min(a, b): The smaller of two values, component by component.
max(a, b): The larger of two values, component by component.
clamp(x, low, high): Keeps x from low to high. Undefined if low is above high.
mix(from, to, amount): Blends linearly: the first value at 0 and the second at 1. A bool picks one of them.
step(edge, x): 0 where x is below the edge, and else 1.
smoothstep(low, high, x): Eases from 0 to 1 along a cubic as x goes from low to high. Undefined unless low is below high.
fma(a, b, addend): a * b + addend, which counts as one operation where the result is precise.
isnan(x): Whether each component is not a number.
isinf(x): Whether each component is infinite, of either sign.

// Vectors and matrices
length(v): The length of a vector.
distance(a, b): The distance between two points.
dot(a, b): The dot product: the sum of the products of the components.
cross(a, b): The cross product, which is at right angles to both vectors.
normalize(v): The vector of length 1 in the same direction. A zero vector has none.
faceforward(normal, incident, geometricNormal): The normal, flipped unless the geometric normal faces against the incident vector.
reflect(incident, normal): Mirrors a direction that points at a surface. The normal must have length 1.
refract(incident, normal, ratio): Bends a unit direction by a ratio of refractive indices. Zero on total internal reflection.
matrixCompMult(a, b): Multiplies two matrices component by component, which * does not.
outerProduct(column, row): The matrix that is a column times a row.
transpose(m): Swaps the rows and the columns of a matrix.
determinant(m): The determinant of a square matrix.
inverse(m): The inverse of a square matrix. Undefined if it is singular, or nearly so.
lessThan(a, b): a < b, component by component.
lessThanEqual(a, b): a <= b, component by component.
greaterThan(a, b): a > b, component by component.
greaterThanEqual(a, b): a >= b, component by component.
equal(a, b): a == b, component by component. The operator gives a single bool.
notEqual(a, b): a != b, component by component. The operator gives a single bool.
any(conditions): Whether at least one component is true.
all(conditions): Whether every component is true.
not(conditions): Negates each component.

// Bits
floatBitsToInt floatBitsToUint(value) @floatBitsToInt: The bits of a float, unchanged, as an integer.
intBitsToFloat uintBitsToFloat(bits) @intBitsToFloat: The bits of an integer, unchanged, as a float.
packUnorm2x16 packUnorm4x8(values) @packUnorm: Clamps values from 0 to 1 and packs them into a uint, the first in the lowest bits.
packSnorm2x16 packSnorm4x8(values) @packUnorm: Clamps values from -1 to 1 and packs them into a uint, the first in the lowest bits.
unpackUnorm2x16 unpackUnorm4x8(bits) @unpackUnorm: Unpacks a uint into values from 0 to 1, the first from the lowest bits.
unpackSnorm2x16 unpackSnorm4x8(bits) @unpackUnorm: Unpacks a uint into values from -1 to 1, the first from the lowest bits.
packHalf2x16(values): Packs two floats into a uint as 16-bit floats, the first in the low half.
unpackHalf2x16(bits): Unpacks two 16-bit floats from a uint, the first from the low half.
packDouble2x32(words): The double that has these bits, with the low word first.
unpackDouble2x32(value): The bits of a double, with the low word first.
bitfieldExtract(value, offset, bits): Moves a run of bits down to bit 0. A signed value has its sign extended.
bitfieldInsert(base, inserted, offset, bits): The base, with a run of its bits replaced by the low bits of another value.
bitfieldReverse(value): Reverses the order of the bits.
bitCount(value): How many bits are set.
findLSB(value): The position of the lowest set bit, or -1 if there is none.
findMSB(value): The position of the highest set bit, or in a negative number of the highest clear one. -1 if there is none.
uaddCarry(a, b, carry): Adds, and writes 1 if the sum overflowed, and else 0.
usubBorrow(a, b, borrow): Subtracts, and writes 1 if b was the larger, and else 0.
umulExtended imulExtended(a, b, high, low) @umulExtended: Multiplies 32-bit integers, and writes both halves of the 64-bit product.

// Textures
texture(CubeArrayShadow? tex, coord, reference, bias | tex, coord, bias): Samples with filtering. A fragment shader takes the mip level from derivatives, so it needs uniform control flow.
textureLod(CubeArrayShadow? tex, coord, reference, lod | tex, coord, lod): Samples with filtering, at the given mip level.
textureGrad(CubeArrayShadow? tex, coord, reference, dx, dy | tex, coord, dx, dy): Samples with filtering, at the mip level that the given derivatives call for.
textureOffset(tex, coord, offset, bias): As texture, moved by a constant number of texels.
textureLodOffset(tex, coord, lod, offset): As textureLod, moved by a constant number of texels.
textureGradOffset(tex, coord, dx, dy, offset): As textureGrad, moved by a constant number of texels.
textureProj(tex, coord, bias): As texture, after dividing the coordinates by their last component.
textureProjLod(tex, coord, lod): As textureLod, after dividing the coordinates by their last component.
textureProjGrad(tex, coord, dx, dy): As textureGrad, after dividing the coordinates by their last component.
textureProjOffset(tex, coord, offset, bias): As textureProj, moved by a constant number of texels.
textureProjLodOffset(tex, coord, lod, offset): As textureProjLod, moved by a constant number of texels.
textureProjGradOffset(tex, coord, dx, dy, offset): As textureProjGrad, moved by a constant number of texels.
texelFetch(MS? tex, position, sampleIndex | tex, position, lod): Reads one texel at integer coordinates, with no filtering or wrapping.
texelFetchOffset(Rect? tex, position, offset | tex, position, lod, offset): As texelFetch, moved by a constant number of texels.
textureGather(Shadow? tex, coord, reference | tex, coord, component, bias): One component of each of the four texels that bilinear filtering would blend.
textureGatherOffset(Shadow? tex, coord, reference, offset | tex, coord, offset, component, bias): As textureGather, moved by a number of texels.
textureGatherOffsets(Shadow? tex, coord, reference, offsets | tex, coord, offsets, component, bias): As textureGather, with a constant offset for each of the four texels.
textureSize(tex, lod): The size of a mip level in texels. An array's last component is its number of layers.
textureQueryLod(tex, coord): The mip level that sampling would use in x, and the level of detail before clamping in y.
textureQueryLevels(tex): How many mip levels can be sampled.
textureSamples(tex): How many samples each texel has.

// Images
imageLoad(image, position, sampleIndex): Reads one texel of a storage image.
imageStore(MS? image, position, sampleIndex, value | image, position, value): Writes one texel of a storage image.
imageSize(image): The size in texels. An array's last component is its number of layers.
imageSamples(image): How many samples each texel has.
imageAtomicAdd(MS? image, position, sampleIndex, value | image, position, value): Atomically adds to a texel, and gives what it held before.
imageAtomicMin(MS? image, position, sampleIndex, value | image, position, value): Atomically keeps the smaller value in a texel, and gives what it held before.
imageAtomicMax(MS? image, position, sampleIndex, value | image, position, value): Atomically keeps the larger value in a texel, and gives what it held before.
imageAtomicAnd imageAtomicOr imageAtomicXor(MS? image, position, sampleIndex, value | image, position, value): Atomically applies the bitwise operation to a texel, and gives what it held before.
imageAtomicExchange(MS? image, position, sampleIndex, value | image, position, value): Atomically replaces a texel, and gives what it held before.
imageAtomicCompSwap(MS? image, position, sampleIndex, expected, value | image, position, expected, value): Atomically replaces a texel if it is as expected, and gives what it held before.

// Atomics and barriers
atomicAdd(memory, value, scope, storage, semantics): Atomically adds to buffer or shared memory, and gives what it held before.
atomicMin(memory, value, scope, storage, semantics): Atomically keeps the smaller value, and gives what the memory held before.
atomicMax(memory, value, scope, storage, semantics): Atomically keeps the larger value, and gives what the memory held before.
atomicAnd atomicOr atomicXor(memory, value, scope, storage, semantics): Atomically applies the bitwise operation, and gives what the memory held before.
atomicExchange(memory, value, scope, storage, semantics): Atomically replaces a value, and gives what the memory held before.
atomicCompSwap(memory, expected, value, scope, storageIfEqual, semanticsIfEqual, storageIfNot, semanticsIfNot): Atomically replaces a value if it is as expected, and gives what the memory held before.
atomicCounter(counter): The value of an atomic counter.
atomicCounterIncrement(counter): Adds 1 to a counter, and gives its value from before.
atomicCounterDecrement(counter): Takes 1 from a counter, and gives its value afterwards.
barrier: Waits until all invocations of the work group or the patch are here. All of them must reach it.
memoryBarrier(scope, storage, semantics): Orders this invocation's accesses to memory, as others see them. It waits for no other invocation.
groupMemoryBarrier: Orders this invocation's accesses to memory, as its work group sees them.
memoryBarrierShared: Orders this invocation's accesses to shared variables.
memoryBarrierBuffer: Orders this invocation's accesses to buffers.
memoryBarrierImage: Orders this invocation's accesses to images.
memoryBarrierAtomicCounter: Orders this invocation's accesses to atomic counters.

// Fragments and primitives
dFdx(value): How much a value changes from one pixel to the next in x. It needs uniform control flow.
dFdy(value) @dFdx: How much a value changes from one pixel to the next in y. It needs uniform control flow.
dFdxFine dFdyFine(value) @dFdx: The derivative, from this pixel's own row or column of its 2×2 quad.
dFdxCoarse dFdyCoarse(value) @dFdx: The derivative, which a whole 2×2 quad may share.
fwidth fwidthFine fwidthCoarse(value) @fwidth: The sizes of the derivatives in x and y, added: about how much a value changes across a pixel.
interpolateAtCentroid(interpolant): An input's value at a point that is inside both the pixel and the primitive.
interpolateAtSample(interpolant, sampleIndex): An input's value at one sample of the pixel.
interpolateAtOffset(interpolant, offset): An input's value at an offset from the pixel's centre, in pixels.
EmitVertex: Adds a vertex with the outputs' present values, which are undefined afterwards.
EndPrimitive: Ends the strip, so that the next vertex starts another.
EmitStreamVertex(stream): As EmitVertex, for one of several streams.
EndStreamPrimitive(stream): As EndPrimitive, for one of several streams.
noise1 noise2 noise3 noise4(x) @noise: Deprecated. Drivers give 0, so write or sample noise of your own.

// Variables
gl_Position *::gl_Position: The vertex's position in clip space, before the division by w.
gl_PointSize *::gl_PointSize: The width of a point, in pixels.
gl_ClipDistance *::gl_ClipDistance: The distance to each user clip plane. The primitive is cut where one is negative.
gl_CullDistance *::gl_CullDistance: A primitive is dropped if one of these is negative at all its vertices.
gl_VertexID: The vertex's index, with the base vertex added. Vulkan has gl_VertexIndex instead.
gl_InstanceID: The instance's index, without the base instance. On Vulkan only ray tracing has it; a draw has gl_InstanceIndex.
gl_FragCoord: The position in the window in x and y, the depth in z, and 1 / w in w.
gl_FragDepth: Replaces the fragment's depth. Writing it can turn early depth tests off.
gl_FrontFacing: Whether the fragment is on the front of its primitive.
gl_PointCoord: Where the fragment is within a point, from 0 to 1.
gl_HelperInvocation: Whether this invocation runs only to give derivatives to its neighbours.
gl_SampleID: The index of the sample being shaded. Reading it runs the shader once for each sample.
gl_SamplePosition: Where the sample is in its pixel, from 0 to 1. Reading it runs the shader once for each sample.
gl_SampleMask: Clear a bit to leave that sample unwritten.
gl_SampleMaskIn: A bit for each sample that this invocation covers.
gl_NumSamples: How many samples each pixel of the framebuffer has.
gl_PrimitiveID *::gl_PrimitiveID: The primitive's index in its draw, or in ray tracing in its geometry.
gl_PrimitiveIDIn: The index of the primitive that the geometry shader was given.
gl_Layer *::gl_Layer: The framebuffer layer, or cube face, that the primitive is drawn to.
gl_ViewportIndex *::gl_ViewportIndex: The viewport and scissor that the primitive is drawn with.
gl_InvocationID: The output vertex of a tessellation control shader, or the instance of a geometry shader.
gl_PatchVerticesIn: How many vertices the input patch has.
gl_TessCoord: Where the vertex is in its patch: barycentric for triangles, and else u and v.
gl_TessLevelOuter: Into how many segments each edge of the patch is cut.
gl_TessLevelInner: How finely the inside of the patch is cut.
gl_GlobalInvocationID: The position in the whole dispatch: gl_WorkGroupID * gl_WorkGroupSize + gl_LocalInvocationID.
gl_LocalInvocationID: The invocation's position in its work group.
gl_LocalInvocationIndex: gl_LocalInvocationID as one number, in which x changes fastest.
gl_WorkGroupID: The work group's position in the dispatch.
gl_WorkGroupSize: The size of a work group, as local_size_x, local_size_y and local_size_z set it.
gl_NumWorkGroups: How many work groups were dispatched on each axis.

https://docs.vulkan.org/glsl/latest/chapters/builtins.html
gl_VertexIndex: The vertex's index, with the draw's first vertex or vertex offset added.
gl_InstanceIndex: The instance's index, with the draw's first instance added.
gl_BaseVertex gl_BaseVertexARB: The base vertex that the draw was given.
gl_BaseInstance gl_BaseInstanceARB: The first instance that the draw was given.
gl_DrawID gl_DrawIDARB: Which draw of a multi-draw command this is, from 0.
gl_in: The built-in outputs of the stage before, for each vertex of the primitive.
gl_out: The built-in outputs for each vertex of the patch. Write only the one at gl_InvocationID.
gl_DepthRange: The viewport's near and far depth, and their difference.
gl_FragColor: The fragment's colour, in old GLSL. Newer code declares an out variable.
gl_FragData: A colour for each draw buffer, in old GLSL. Newer code declares out variables.
gl_Max*: A limit of the implementation.
gl_ModelView* gl_ProjectionMatrix* gl_NormalMatrix gl_TextureMatrix*: A matrix of the fixed-function pipeline. Only the compatibility profile has it.
gl_Vertex gl_Normal gl_MultiTexCoord*: A vertex attribute of the fixed-function pipeline. Only the compatibility profile has it.

https://docs.vulkan.org/glsl/latest/chapters/builtinfunctions.html
subpassLoad(attachment, sampleIndex): Reads an input attachment at this fragment's own pixel.
texture1D texture2D texture3D textureCube(tex, coord, bias): Old GLSL's name for texture.
texture1DLod texture2DLod texture3DLod textureCubeLod(tex, coord, lod): Old GLSL's name for textureLod.
texture1DProj texture2DProj texture3DProj(tex, coord, bias): Old GLSL's name for textureProj.
shadow1D shadow2D(tex, coord, bias): Old GLSL's name for texture, on a depth texture.
anyInvocation anyInvocationARB(condition): Whether the condition holds in any of the invocations that run together.
allInvocations allInvocationsARB(condition): Whether the condition holds in all the invocations that run together.
allInvocationsEqual allInvocationsEqualARB(condition): Whether the condition is the same in all the invocations that run together.
atomicCounterCompSwap(counter, expected, value): Atomically replaces a counter if it is as expected, and gives what it held before.
atomicCounter*(counter, value): Atomically applies the operation to a counter, and gives what it held before.

// Types
https://docs.vulkan.org/glsl/latest/chapters/variables.html
float: A 32-bit floating-point number, unless a precision qualifier lowers it.
double: A 64-bit floating-point number.
int: A 32-bit signed integer.
uint: A 32-bit unsigned integer.
bool: True or false. In a buffer it takes 4 bytes.
atomic_uint: An atomic counter. Vulkan has none.
sampler: How to filter and wrap, with no texture. Join it to one with a constructor such as sampler2D(tex, s).
samplerShadow: A sampler that compares depths, with no texture.
sampler*Shadow: A depth texture with its sampler. Sampling gives the result of a comparison.
*samplerBuffer *textureBuffer: A buffer that is read as formatted texels, with texelFetch.
*imageBuffer: A buffer that is read and written as formatted texels.
*sampler2DMS *sampler2DMSArray: A multisampled texture, which is read with texelFetch.
*sampler[123]D *sampler[12]DArray *sampler2DRect *samplerCube *samplerCubeArray: A texture with its sampler.
type::*texture[123]D type::*texture[12]DArray type::*texture2DMS* type::*textureCube*: A texture with no sampler. Join it to one with a constructor such as sampler2D(tex, s).
*image[123]D *image[12]DArray *image2DMS *image2DMSArray *image2DRect *imageCube *imageCubeArray: A storage image, whose texels are read and written with no filtering.
*subpassInput *subpassInputMS: An attachment that an earlier subpass wrote, which is read with subpassLoad.

// Layout qualifiers
layout::location: The slot of an input, an output or an OpenGL uniform.
layout::component: The first component that a variable takes of its location.
layout::binding: The slot of a resource, on Vulkan within its descriptor set.
layout::set: The descriptor set of a resource.
layout::push_constant: The block's bytes come with the command buffer, and take no descriptor.
layout::std140: The packing in which each array element and each struct is padded to a multiple of 16 bytes.
layout::std430: As std140, but array elements and structs are padded only to their own alignment.
layout::offset: Where a member starts in its block, in bytes.
layout::align: The least alignment of a member, or of each member of a block, in bytes.
layout::row_major: The matrix is stored row by row. Indexing still gives a column.
layout::column_major: The matrix is stored column by column, which is the default.
layout::constant_id: Makes a specialization constant, which the host can set when it creates the pipeline.
layout::local_size_x layout::local_size_y layout::local_size_z: How many invocations a work group has on this axis.
layout::local_size_x_id layout::local_size_y_id layout::local_size_z_id: The specialization constant that gives the work group's size on this axis.
layout::input_attachment_index: Which of the subpass's input attachments this is.
layout::early_fragment_tests: Depth and stencil are tested, and written, before the shader runs.
layout::max_vertices: The most vertices that the shader puts out.
layout::vertices: How many vertices the output patch has.

https://github.com/KhronosGroup/GLSL/blob/main/extensions/ext/{name}.txt
layout::scalar @GL_EXT_scalar_block_layout: The packing in which everything is aligned only to its scalar components.
layout::buffer_reference @GLSL_EXT_buffer_reference: The block's name becomes a type of pointer, which holds a buffer's device address.
float16_t float32_t float64_t @GL_EXT_shader_explicit_arithmetic_types: A floating-point number of exactly that many bits.
int8_t int16_t int32_t int64_t @GL_EXT_shader_explicit_arithmetic_types: A signed integer of exactly that many bits.
uint8_t uint16_t uint32_t uint64_t @GL_EXT_shader_explicit_arithmetic_types: An unsigned integer of exactly that many bits.
pack16 pack32 pack64 packFloat2x16 packInt2x16 packUint2x16 packInt2x32 packUint2x32 packInt4x16 packUint4x16(parts) @GL_EXT_shader_explicit_arithmetic_types: Joins the bits of the components into one integer, the first in the lowest bits.
unpack8 unpack16 unpack32 unpackFloat2x16 unpackInt2x16 unpackUint2x16 unpackInt2x32 unpackUint2x32 unpackInt4x16 unpackUint4x16(bits) @GL_EXT_shader_explicit_arithmetic_types: Splits the bits of an integer into components, the first from the lowest bits.
float16BitsTo* doubleBitsTo*(value) @GL_EXT_shader_explicit_arithmetic_types: The bits of a floating-point number, unchanged, as an integer.
*16BitsToFloat16 *64BitsToDouble(bits) @GL_EXT_shader_explicit_arithmetic_types: The bits of an integer, unchanged, as a floating-point number.
nonuniformEXT @GL_EXT_nonuniform_qualifier: Marks a descriptor's index as one that may differ between invocations.
debugPrintfEXT @GLSL_EXT_debug_printf: Prints a formatted message, which the validation layer or a debugger shows.
helperInvocationEXT @GLSL_EXT_demote_to_helper_invocation: Whether this invocation is a helper now, as it is after demote.
gl_ViewIndex @GL_EXT_multiview: Which view of a multiview pass is being drawn.
gl_DeviceIndex @GL_EXT_device_group: Which device of a group runs the shader.
gl_BaryCoordEXT gl_BaryCoordNoPerspEXT @GLSL_EXT_fragment_shader_barycentric: The weight of each of the triangle's vertices at this fragment.
gl_ShadingRateEXT @GLSL_EXT_fragment_shading_rate: How many pixels this fragment covers, as flags.
gl_PrimitiveShadingRateEXT *::gl_PrimitiveShadingRateEXT @GLSL_EXT_fragment_shading_rate: The shading rate that the primitive asks for, as flags.
clockRealtimeEXT clockRealtime2x32EXT @GL_EXT_shader_realtime_clock: Reads a clock that the whole device shares.
dotEXT dotPacked4x8EXT(a, b) @GLSL_EXT_integer_dot_product: The dot product of integer vectors.
dotAccSatEXT dotPacked4x8AccSatEXT(a, b, accumulator) @GLSL_EXT_integer_dot_product: Adds the dot product of integer vectors to a value, and saturates.
subgroupQuadAll(condition) @GLSL_EXT_shader_quad_control: Whether the condition holds in all the active invocations of the quad.
subgroupQuadAny(condition) @GLSL_EXT_shader_quad_control: Whether the condition holds in any active invocation of the quad.

https://github.com/KhronosGroup/GLSL/blob/main/extensions/ext/GLSL_EXT_mesh_shader.txt
EmitMeshTasksEXT(groupsX, groupsY, groupsZ): Ends the task shader, and launches that many mesh work groups.
SetMeshOutputsEXT(vertexCount, primitiveCount): Says how much the work group puts out. Call it before writing any output.
gl_MeshVerticesEXT: The built-in outputs of each of the mesh's vertices.
gl_MeshPrimitivesEXT: The built-in outputs of each of the mesh's primitives.
gl_PrimitiveTriangleIndicesEXT gl_PrimitiveLineIndicesEXT gl_PrimitivePointIndicesEXT: The vertices of each primitive, as indices into the mesh's own.
*::gl_CullPrimitiveEXT: Set it to drop the primitive.

https://github.com/KhronosGroup/GLSL/blob/main/extensions/ext/GLSL_EXT_ray_tracing.txt
accelerationStructureEXT: The top-level structure of a scene that rays are traced through.
traceRayEXT(scene, rayFlags, cullMask, hitGroupOffset, hitGroupStride, missIndex, origin, tMin, direction, tMax, payloadLocation): Traces a ray, and runs the hit or miss shaders that it leads to.
reportIntersectionEXT(t, hitKind): Reports a hit from an intersection shader, and gives whether it was accepted.
executeCallableEXT(shaderIndex, dataLocation): Runs a callable shader from the binding table.
gl_LaunchIDEXT: The invocation's position in the grid of rays.
gl_LaunchSizeEXT: The size of the grid of rays.
gl_WorldRayOriginEXT gl_WorldRayDirectionEXT: The ray as it was traced, in world space.
gl_ObjectRayOriginEXT gl_ObjectRayDirectionEXT: The ray in the space of the instance that it meets.
gl_RayTminEXT: Where the ray starts, in lengths of its direction.
gl_RayTmaxEXT: Where the ray now ends, which in a hit shader is at the hit.
gl_IncomingRayFlagsEXT: The flags that the ray was traced with.
gl_InstanceCustomIndexEXT: The 24-bit number that the host gave to the instance.
gl_GeometryIndexEXT: The geometry's index in its bottom-level structure.
gl_HitKindEXT: Which face of a triangle was hit, or what the intersection shader reported.
gl_HitKind*FacingTriangleEXT: A value of gl_HitKindEXT.
gl_ObjectToWorldEXT gl_ObjectToWorld3x4EXT: The instance's transform. The 3x4 form is its transpose.
gl_WorldToObjectEXT gl_WorldToObject3x4EXT: The inverse of the instance's transform. The 3x4 form is its transpose.
gl_RayFlagsOpaqueEXT: Takes all geometry as opaque, so that no any-hit shader runs.
gl_RayFlagsTerminateOnFirstHitEXT: Stops at the first accepted hit, which need not be the closest.
gl_RayFlagsSkipClosestHitShaderEXT: Runs no closest-hit shader.
gl_RayFlags*EXT: A flag for tracing a ray. Join several with |.

https://github.com/KhronosGroup/GLSL/blob/main/extensions/ext/GLSL_EXT_ray_query.txt
rayQueryEXT: The state of a ray that the shader traces by itself, with no hit or miss shaders.
rayQueryInitializeEXT(query, scene, rayFlags, cullMask, origin, tMin, direction, tMax): Sets up a ray, which rayQueryProceedEXT then traces.
rayQueryProceedEXT(query): Traces on. True when there is a candidate for the shader to judge, and false when the search is over.
rayQueryTerminateEXT(query): Ends the search early.
rayQueryConfirmIntersectionEXT(query): Accepts the candidate triangle as a hit.
rayQueryGenerateIntersectionEXT(query, t): Accepts a hit at t within the candidate box.
rayQueryGetIntersectionCandidateAABBOpaqueEXT(query): Whether the candidate box is opaque.
rayQueryGetIntersectionTypeEXT(query, committed): What kind of thing the committed hit or the candidate is.
rayQueryGetIntersectionTEXT(query, committed): How far along the ray the committed hit or the candidate is.
rayQueryGetIntersection*EXT(query, committed, result): That property of the committed hit, or with false of the candidate.
rayQueryGetRay*EXT rayQueryGetWorldRay*EXT(query): That part of the ray, as it was set up.
gl_RayQueryC*Intersection?*EXT: A result of rayQueryGetIntersectionTypeEXT.

https://github.com/KhronosGroup/GLSL/blob/main/extensions/khr/GL_KHR_shader_subgroup.txt
gl_SubgroupSize: How many invocations a subgroup has room for.
gl_SubgroupInvocationID: The invocation's index in its subgroup.
gl_SubgroupID: The subgroup's index in its work group.
gl_NumSubgroups: How many subgroups the work group has.
gl_Subgroup??Mask: A bit for each invocation whose index compares in that way with this one's.
subgroupElect: True only in the first active invocation of the subgroup.
subgroupBarrier: Waits for the subgroup's active invocations, and orders their accesses to memory.
subgroupMemoryBarrier*: Orders this invocation's accesses to memory, as its subgroup sees them.
subgroupAll(condition): Whether the condition holds in all the active invocations.
subgroupAny(condition): Whether the condition holds in any active invocation.
subgroupAllEqual(value): Whether all the active invocations have the same value.
subgroupBroadcast(value, invocation): The value of one invocation, whose index must be the same for all.
subgroupBroadcastFirst(value): The value of the first active invocation.
subgroupBallot(condition): A bit for each active invocation in which the condition holds.
subgroupInverseBallot(ballot): Whether this invocation's bit is set.
subgroupBallotBitExtract(ballot, invocation): Whether that invocation's bit is set.
subgroupBallotBitCount(ballot): How many of the subgroup's bits are set.
subgroupBallotInclusiveBitCount(ballot): How many bits are set, up to and with this invocation's.
subgroupBallotExclusiveBitCount(ballot): How many bits are set below this invocation's.
subgroupBallotFindLSB(ballot): The first invocation whose bit is set.
subgroupBallotFindMSB(ballot): The last invocation whose bit is set.
subgroupShuffle(value, invocation): The value of another invocation, which each may choose for itself.
subgroupShuffleXor(value, mask): The value of the invocation whose index is this one's, XORed with the mask.
subgroupShuffleUp(value, delta): The value of the invocation whose index is delta lower.
subgroupShuffleDown(value, delta): The value of the invocation whose index is delta higher.
subgroupAdd(value): The sum over the active invocations.
subgroupMul(value): The product over the active invocations.
subgroupMin(value): The smallest value among the active invocations.
subgroupMax(value): The largest value among the active invocations.
subgroupAnd subgroupOr subgroupXor(value): The bitwise operation over the active invocations.
subgroupInclusive*(value): The operation over the active invocations up to and with this one.
subgroupExclusive*(value): The operation over the active invocations before this one.
subgroupClustered*(value, clusterSize): The operation over this invocation's cluster, whose size is a constant power of 2.
subgroupQuadBroadcast(value, invocation): The value of one of the quad's four invocations.
subgroupQuadSwap*(value): The value of the neighbour in that direction in the 2×2 quad.

https://github.com/KhronosGroup/GLSL/blob/main/extensions/khr/GL_KHR_shader_subgroup_rotate.txt
subgroupRotate subgroupClusteredRotate(value, delta, clusterSize): The value of the invocation whose index is delta higher, wrapping round.

https://github.com/KhronosGroup/GLSL/blob/main/extensions/khr/GL_KHR_memory_scope_semantics.txt
controlBarrier(executionScope, memoryScope, storage, semantics): Waits for the invocations of one scope, and orders memory for those of another.
atomicLoad(memory, scope, storage, semantics): Reads a value atomically.
atomicStore(memory, value, scope, storage, semantics): Writes a value atomically.
gl_Scope*: Which invocations an atomic, a barrier or a cooperative matrix involves.
gl_Semantics*: How an atomic or a barrier orders other accesses.
gl_StorageSemantics*: Which kind of memory an atomic or a barrier orders.

https://github.com/KhronosGroup/GLSL/blob/main/extensions/khr/GLSL_KHR_cooperative_matrix.txt
coopmat: A matrix whose elements are spread over the invocations of a scope.
coopMatLoad(m, buf, element, stride, matrixLayout): Loads a cooperative matrix from a buffer or from shared memory.
coopMatStore: Stores a cooperative matrix in a buffer or in shared memory.
coopMatMulAdd: a * b + c, as linear algebra on cooperative matrices.
gl_MatrixUse*: Which operand of coopMatMulAdd a cooperative matrix can be.
gl_CooperativeMatrixLayoutRowMajor gl_CooperativeMatrixLayoutColumnMajor: How a cooperative matrix lies in memory.
)docs"
