R"builtins(
// The inputs and outputs of the nodes of a work graph.

template <typename Record> struct __OneRecord {
  Record Get();
};
template <typename Record> struct __Records {
  Record Get(uint index = 0);
  Record operator[](uint index);
};

template <typename Record> struct DispatchNodeInputRecord : __OneRecord<Record> {};
template <typename Record> struct ThreadNodeInputRecord : __OneRecord<Record> {};
template <typename Record> struct RWThreadNodeInputRecord : __OneRecord<Record> {};
template <typename Record> struct RWDispatchNodeInputRecord : __OneRecord<Record> {
  bool FinishedCrossGroupSharing();
};
template <typename Record> struct GroupNodeInputRecords : __Records<Record> {
  uint Count();
};
template <typename Record> struct RWGroupNodeInputRecords : __Records<Record> {
  uint Count();
};
struct EmptyNodeInput {
  uint Count();
};

template <typename Record> struct ThreadNodeOutputRecords : __Records<Record> {
  void OutputComplete();
};
template <typename Record> struct GroupNodeOutputRecords : __Records<Record> {
  void OutputComplete();
};
template <typename Record> struct NodeOutput {
  ThreadNodeOutputRecords<Record> GetThreadNodeOutputRecords(uint count);
  GroupNodeOutputRecords<Record> GetGroupNodeOutputRecords(uint count);
  bool IsValid();
};
struct EmptyNodeOutput {
  void ThreadIncrementOutputCount(uint count);
  void GroupIncrementOutputCount(uint count);
  bool IsValid();
};
template <typename Record> struct NodeOutputArray {
  NodeOutput<Record> operator[](uint index);
};
struct EmptyNodeOutputArray {
  EmptyNodeOutput operator[](uint index);
};

uint GetRemainingRecursionLevels();
)builtins"
