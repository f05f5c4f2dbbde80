R"docs(
// What Slang has beyond HLSL, or means otherwise. docs/builtins.md explains the notation.

https://docs.shader-slang.org/en/latest/external/core-module-reference/interfaces/{name}/index.html
IComparable @icomparable-01: Types that can be compared and ordered.
IArithmetic @iarithmetic-01: Types that have the arithmetic operators.
ILogical @ilogical-01: Types that have the logical and bitwise operators.
IInteger @iinteger-01: The integer types.
IFloat @ifloat-01: Floating-point scalars, vectors and matrices.
IDefaultInitializable @idefaultinitializable-018: Types that can be made with no arguments.
IDifferentiable @idifferentiable-01: Types that automatic differentiation carries derivatives for.
IArray @iarray-01: Whatever has a count and can be read by index.
IRWArray @irwarray-0123: Whatever has a count and can be read and written by index.
IFunc @ifunc-01: Whatever can be called with those types: the result's, and then the parameters'.
IArray::getCount IRWArray::getCount @iarray-01: How many elements there are.
__BuiltinFloatingPointType @0_builtinfloatingpointtype-029hm: half, float and double.
__BuiltinIntegerType @0_builtinintegertype-029g: The built-in integer scalars.
__BuiltinArithmeticType @0_builtinarithmetictype-029j: The built-in integer and floating-point scalars.

https://docs.shader-slang.org/en/latest/external/core-module-reference/types/{name}/index.html
ParameterBlock @parameterblock-09: A struct of data and resources that takes a descriptor set, or a register space, of its own.
DescriptorHandle @descriptorhandle-0a: A resource as plain data, which is looked up in a descriptor heap when it is used.
Ptr @ptr-0: A pointer, which is also written T*.
Optional @optional-0: A value, or none.
Optional::hasValue @optional-0: Whether it holds a value.
Optional::value @optional-0: The value, which must be there.
none @optional-0: An Optional that holds nothing.
Array @array-0: An array of a fixed size, which is also written T[N].
Array::getCount @array-0: How many elements there are.
Tuple @tuple-0: Several values as one. They are named _0, _1 and so on.
Atomic @atomic-0: A value in memory that is reached only by atomic operations.
Atomic::load @atomic-0: Reads the value atomically.
Atomic::store @atomic-0: Writes the value atomically.
Atomic::compareExchange @atomic-0: Atomically replaces the value if it is as expected, and gives what it held before.
Atomic::* @atomic-0: Atomically applies the operation, and gives what the memory held before.
MemoryOrder @memoryorder-06: How an atomic operation orders other accesses.
DifferentialPair @differentialpair-0c: A value with its derivative.
DifferentialPair::p DifferentialPair::v DifferentialPair::getPrimal @differentialpair-0c: The value.
DifferentialPair::d DifferentialPair::getDifferential @differentialpair-0c: The derivative.
Std140DataLayout @std140datalayout-06a: Packs a buffer by std140.
Std430DataLayout @std430datalayout-06a: Packs a buffer by std430.
ScalarDataLayout @scalardatalayout-06a: Packs a buffer with everything aligned only to its scalar components.
CDataLayout @cdatalayout-015: Packs a buffer as C would.
OutputVertices @outputvertices-06: The vertices that a mesh shader puts out.
OutputIndices @outputindices-06: The vertex indices of each primitive that a mesh shader puts out.
OutputPrimitives @outputprimitives-06: The attributes of each primitive that a mesh shader puts out.
HitObject @hitobject-03: A hit or a miss that has been found, and whose shader has not run yet.
*ByteAddressBuffer::LoadAligned @byteaddressbuffer-04b: Reads a value whose offset is known to be aligned, which allows wider loads.
*::StoreAligned @rwbyteaddressbuffer-0126d: Writes a value whose offset is known to be aligned, which allows wider stores.

https://docs.shader-slang.org/en/latest/external/core-module-reference/types/{name}.html
half @scalar_types: A 16-bit floating-point number.
Sampler[123]D* SamplerCube* @texture_types: A texture with its own sampler.
WTexture* @texture_types: A texture that is only written.
WTexture*::Store @texture_types: Writes one texel.
ImmutablePtr @immutableptr-09: A pointer to memory that nothing changes while the shader runs.

https://docs.shader-slang.org/en/latest/external/core-module-reference/global-decls/{name}.html
fma: a * b + addend, as one fused operation.
asinh: The inverse of sinh.
acosh: The inverse of cosh. x must be at least 1.
atanh: The inverse of tanh. x must be between -1 and 1.
sinpi: sin(π * x).
cospi: cos(π * x).
tanpi: tan(π * x).
exp10: 10 to the power x.
fabs: The value without its sign.
fract: x - floor(x), as frac.
rint: Rounds to the nearest whole number, and a half to the even one.
copysign: The size of a, with the sign of b.
fdim: a - b, or 0 if that is negative.
fmin: The smaller of two floating-point values.
fmax: The larger of two floating-point values.
nextafter: The next number that can be represented after a, towards b.
powr: Raises a base that is not negative to a power.
min3: The smallest of three values.
max3: The largest of three values.
median3: The middle one of three values.
fwidth_fine fwidth_coarse: As fwidth, from the fine or the coarse derivatives.
bit_cast: The same bits, as another type of the same size.
reinterpret: The value's bytes, as another type.
bitfieldExtract @bitfieldextract-8: Moves a run of bits down to bit 0. A signed value has its sign extended.
bitfieldInsert @bitfieldinsert-8: The base, with a run of its bits replaced by the low bits of another value.
packHalf2x16 @packhalf2x16-4: Packs two floats into a uint as 16-bit floats, the first in the low half.
packUnorm* @packunorm4x8-4: Clamps values from 0 to 1 and packs them into a uint, the first in the lowest bits.
packSnorm* @packsnorm4x8-4: Clamps values from -1 to 1 and packs them into a uint, the first in the lowest bits.
unpackHalf2x16To* @unpackhalf2x16tofloat-6eg: Unpacks two 16-bit floats from a uint, the first from the low half.
unpackUnorm* @unpackunorm4x8tofloat-6eg: Unpacks a uint into values from 0 to 1, the first from the lowest bits.
unpackSnorm* @unpacksnorm4x8tofloat-6eg: Unpacks a uint into values from -1 to 1, the first from the lowest bits.
makeTuple @maketuple-4: Makes a Tuple of its arguments.
diffPair @diffpair-4: Pairs a value with a derivative, which is zero if it is left out.
detach: The value, with no derivative flowing through it.
updatePrimal @updateprimal-6: Replaces the value of a pair.
updateDiff @updatediff-6: Replaces the derivative of a pair.
updatePair @updatepair-6: Replaces both parts of a pair.
WaveGetNumWaves @wavegetnumwaves-047a: How many waves the group has.
WaveGetWaveIndex @wavegetwaveindex-047b: The wave's index in its group.
WaveBroadcastLaneAt @wavebroadcastlaneat-04dh: The value of one lane, whose index is a constant.
WaveShuffle @waveshuffle-04: The value of another lane, which each may choose for itself.
WaveRotate @waverotate-04: The value of the lane whose index is that much higher, wrapping round.
WorkgroupSize @workgroupsize-09: How many threads a group has on each axis.
WorkgroupCount @workgroupcount-09: How many groups were dispatched on each axis.
ReorderThread @reorderthread-07: Lets the GPU regroup threads by hit or by hint, so that similar work runs together.
nonuniform: Marks a value as one that may differ between the lanes of a wave.
createDynamicObject @createdynamicobject-6d: Makes a value of an interface from a type's id and its data.
getStringHash @getstringhash-39: The hash of a string literal, which reflection can turn back into the string.
getRealtimeClock @getrealtimeclock-3b: Reads a clock that the whole device shares.
static_assert: Fails the compile with the message, unless the condition holds.
)docs"
