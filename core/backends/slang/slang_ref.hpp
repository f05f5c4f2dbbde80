#pragma once

#include <slang.h>

#include <string_view>
#include <utility>

namespace core {

/// Owns one reference to a Slang object.
template <class T>
class SlangRef {
 public:
  SlangRef() = default;
  SlangRef(SlangRef&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  SlangRef& operator=(SlangRef&&) = delete;
  ~SlangRef() { reset(); }

  /// For a function to write a new reference into.
  T** out() {
    reset();
    return &object_;
  }
  [[nodiscard]] T* get() const { return object_; }
  T* operator->() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }

 private:
  void reset() {
    if (object_ != nullptr) std::exchange(object_, nullptr)->release();
  }

  T* object_ = nullptr;
};

inline std::string_view text_of(const SlangRef<ISlangBlob>& blob) {
  if (!blob) return {};
  return {static_cast<const char*>(blob->getBufferPointer()), blob->getBufferSize()};
}

}  // namespace core
