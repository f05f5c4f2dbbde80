#include "core/backends/spirv/opcodes.hpp"

namespace core::spirv {
namespace {

using spv::Op;

bool is_between(Op opcode, Op first, Op last) { return first <= opcode && opcode <= last; }

}  // namespace

std::optional<OperandUse> pointer_use_of(Op opcode) {
  if (is_between(opcode, Op::OpAtomicExchange, Op::OpAtomicXor)) return OperandUse{0, AccessMode::read_write};
  switch (opcode) {
    case Op::OpLoad:
    case Op::OpAtomicLoad:
    case Op::OpCooperativeMatrixLoadKHR:
    case Op::OpCooperativeMatrixLoadNV:
    case Op::OpCooperativeMatrixLoadTensorNV:
    case Op::OpCooperativeVectorLoadNV: return OperandUse{0, AccessMode::read};
    case Op::OpCooperativeVectorMatrixMulNV:
    case Op::OpCooperativeVectorMatrixMulAddNV: return OperandUse{2, AccessMode::read};
    case Op::OpStore:
    case Op::OpAtomicStore:
    case Op::OpCooperativeMatrixStoreKHR:
    case Op::OpCooperativeMatrixStoreNV:
    case Op::OpCooperativeMatrixStoreTensorNV:
    case Op::OpCooperativeVectorStoreNV: return OperandUse{0, AccessMode::write};
    case Op::OpAtomicFAddEXT:
    case Op::OpAtomicFMinEXT:
    case Op::OpAtomicFMaxEXT:
    case Op::OpCooperativeVectorOuterProductAccumulateNV:
    case Op::OpCooperativeVectorReduceSumAccumulateNV: return OperandUse{0, AccessMode::read_write};
    case Op::OpArrayLength: return OperandUse{0, AccessMode::query};
    case Op::OpUntypedArrayLengthKHR: return OperandUse{1, AccessMode::query};
    default: return std::nullopt;
  }
}

std::optional<AccessMode> handle_use_of(Op opcode) {
  if (is_between(opcode, Op::OpImageQueryFormat, Op::OpImageQuerySamples) ||
      opcode == Op::OpTensorQuerySizeARM || opcode == Op::OpImageSampleFootprintNV)
    return AccessMode::query;
  if (opcode == Op::OpImageWrite || opcode == Op::OpTensorWriteARM) return AccessMode::write;
  // Vendors keep adding ways to sample and to trace, so the few that do neither are listed instead.
  switch (opcode) {
    case Op::OpStore:
    case Op::OpCopyObject:
    case Op::OpCopyLogical:
    case Op::OpSampledImage:
    case Op::OpImage:
    case Op::OpPhi:
    case Op::OpSelect:
    case Op::OpCompositeConstruct:
    case Op::OpCompositeInsert:
    case Op::OpFunctionCall:
    case Op::OpReturnValue:
    case Op::OpVariable:
    case Op::OpBitcast:
    case Op::OpConvertImageToUNV:
    case Op::OpConvertSamplerToUNV:
    case Op::OpConvertSampledImageToUNV: return std::nullopt;
    default: return is_group_operation(opcode) ? std::nullopt : std::optional{AccessMode::read};
  }
}

bool is_arithmetic(Op opcode) {
  return is_between(opcode, Op::OpConvertFToU, Op::OpBitCount) ||
         is_between(opcode, Op::OpSDot, Op::OpSUDotAccSat) || opcode == Op::OpExtInst ||
         opcode == Op::OpTranspose;
}

bool is_group_operation(Op opcode) {
  return is_between(opcode, Op::OpGroupAll, Op::OpGroupSMax) ||
         is_between(opcode, Op::OpGroupNonUniformElect, Op::OpGroupNonUniformQuadSwap) ||
         is_between(opcode, Op::OpSubgroupBallotKHR, Op::OpSubgroupFirstInvocationKHR) ||
         is_between(opcode, Op::OpSubgroupAllKHR, Op::OpSubgroupReadInvocationKHR);
}

bool reads_ray_query(Op opcode) {
  return is_between(opcode, Op::OpRayQueryGetRayTMinKHR, Op::OpRayQueryGetIntersectionWorldToObjectKHR) ||
         opcode == Op::OpRayQueryGetIntersectionTypeKHR || opcode == Op::OpRayQueryProceedKHR ||
         opcode == Op::OpRayQueryConfirmIntersectionKHR;
}

}  // namespace core::spirv
