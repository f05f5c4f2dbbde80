// Seeded Rust types are read, and rustc is asked to prove each number.
#include "tests/host/host_compilers.hpp"
#include "tests/host/host_sources.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/random_struct.hpp"

namespace tests {
namespace {

class RandomCrate {
 public:
  /// The number of fields that take room, in each of S0, S1 and so on.
  std::vector<std::size_t> fields;
  std::string text = R"(#![allow(warnings)]
mod parts;
use parts::{sizes::*, Byte as Octet, *};
use std::mem::size_of;
)";
  static constexpr const char* parts = R"(
pub mod sizes { pub const TWO: usize = 1 << 1; pub const THREE: usize = super::Kind::Last as usize; }
pub type Byte = u8;
#[repr(u16)] #[derive(Clone, Copy)] pub enum Kind { First = 2, Last }
#[repr(C)] #[derive(Clone, Copy)] pub enum Mode { On, Off = -1 }
#[repr(transparent)] #[derive(Clone, Copy)] pub struct Id(pub std::marker::PhantomData<u64>, pub u32);
impl Id { pub const BITS: u32 = 0x0_5u32; }
)";

  void add(std::uint32_t seed) {
    Dice dice{seed};
    const bool is_packed = dice.one_in(4);
    bool is_aligned = !is_packed && dice.one_in(4);
    std::string repr = "C";
    if (is_packed) repr += dice.one_in(2) ? ", packed" : fmt::format(", packed({})", 1U << dice.between(0, 4));
    if (is_aligned)
      repr += fmt::format("{}align({})", dice.one_in(2) ? ", " : ")] #[repr(", 1U << dice.between(0, 6));
    const bool is_tuple = dice.one_in(6);
    const bool is_union = !is_tuple && dice.one_in(8);
    std::string body;
    std::size_t depth = 0;
    const std::size_t count = fields.emplace_back(dice.between(1, 6));
    for (std::size_t at = 0; at < count; ++at) {
      std::string type = dice.one_of(scalars);
      const std::size_t inner = nested_.empty() ? 0 : dice.between(0, nested_.size() - 1);
      // rustc lets no packed struct hold an aligned one.
      if (!nested_.empty() && dice.one_in(3) && nested_[inner].depth < 2 &&
          !(is_packed && nested_[inner].is_aligned)) {
        type = fmt::format("S{}", inner);
        is_aligned |= nested_[inner].is_aligned;
        depth = std::max(depth, nested_[inner].depth + 1);
      }
      for (int rank = 0; rank < 2 && dice.one_in(3); ++rank)
        type = fmt::format("[{}; {}]", type, dice.one_of(lengths));
      body += fmt::format("{}{}, ", is_tuple ? "" : fmt::format("f{}: ", at), type);
    }
    if (dice.one_in(8)) body += is_tuple ? "[u64; 0]" : "none: [u64; 0]";
    text += fmt::format("#[derive(Clone, Copy)] #[repr({})] {} S{}{}\n", repr, is_union ? "union" : "struct",
                        nested_.size(), is_tuple ? "(" + body + ");" : " { " + body + "}");
    nested_.push_back({depth, is_aligned});
  }

 private:
  static constexpr std::array scalars{"u8",   "i8",
                                      "u16",  "i16",
                                      "u32",  "i32",
                                      "f32",  "f32",
                                      "u64",  "i64",
                                      "f64",  "bool",
                                      "char", "Octet",
                                      "Kind", "crate::parts::Mode",
                                      "Id",   "core::ffi::c_int"};
  static constexpr std::array lengths{"1",
                                      "2",
                                      "3",
                                      "TWO",
                                      "THREE * 2 - 1",
                                      "(Id::BITS as usize + 3) & !3",
                                      "size_of::<Id>() / TWO",
                                      "THREE.next_multiple_of(4)",
                                      "{ 7 % 4 }"};
  struct Nested {
    std::size_t depth = 0;
    bool is_aligned = false;
  };
  std::vector<Nested> nested_;
};

}  // namespace

TEST_CASE("random Rust structs have the layouts that rustc gives them", "[rust][random]") {
  needs_host_compiler("rustc");
  RandomCrate crate;
  Strings names;
  for (std::uint32_t seed = 0; seed < random_struct_count(300); ++seed) {
    crate.add(seed);
    names.push_back(fmt::format("S{}", seed));
  }
  const Project project{{"lib.rs", crate.text}, {"parts.rs", RandomCrate::parts}};
  const core::HostResult result = read_twins(project, "lib.rs", names);
  REQUIRE(result.answers.size() == names.size());
  for (std::size_t at = 0; at < names.size(); ++at) {
    const core::HostAnswer& answer = result.answers[at];
    INFO(answer.name << ": " << answer.why_unknown);
    REQUIRE(answer.type);
    REQUIRE(answer.type->children.size() == crate.fields[at]);
    crate.text +=
        fmt::format("const _: () = assert!(size_of::<{}>() == {});\n", answer.name, answer.type->size);
    for (const core::HostType& member : answer.type->children)
      crate.text += fmt::format("const _: () = assert!(std::mem::offset_of!({}, {}) == {});\n", answer.name,
                                member.name, member.offset);
  }
  project.folder().write("lib.rs", crate.text);
  check_with_rustc(project.folder(), "lib.rs");
}

}  // namespace tests
