#include <catch2/catch_test_macros.hpp>

#include "protocol/framing.hpp"
#include "protocol/positions.hpp"
#include "protocol/uri.hpp"

namespace tests {

using protocol::LineIndex;
using protocol::Position;
using protocol::PositionEncoding;

TEST_CASE("frames are found however the bytes are cut, and after garbage") {
  const std::string bytes = protocol::frame("é") + "nonsense\r\n\r\nContent-Length: x\r\n\r\n" +
                            "content-length:2\r\nContent-Type: a\r\n\r\n{}";
  for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
    protocol::FrameReader reader{protocol::Bodies::json};
    std::string seen;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
      reader.feed(bytes.substr(at, piece));
      while (const auto frame = reader.next()) seen += frame->value_or("!");
    }
    CHECK(seen == "é!!{}");
  }
}

TEST_CASE("positions count the units of the encoding, and every line ending") {
  const std::string_view text = "a\r\né😀b\rc\n";
  CHECK(LineIndex{text, PositionEncoding::utf16}.position_of(9) == Position{1, 3});
  CHECK(LineIndex{text, PositionEncoding::utf8}.position_of(9) == Position{1, 6});
  CHECK(LineIndex{text, PositionEncoding::utf16}.offset_of({1, 3}) == 9);
  CHECK(LineIndex{text, PositionEncoding::utf16}.offset_of({2, 0}) == 11);
  CHECK(LineIndex{text, PositionEncoding::utf16}.offset_of({0, 99}) == 1);
  CHECK(LineIndex{text, PositionEncoding::utf16}.offset_of({99, 0}) == text.size());
  CHECK(LineIndex{"\xE9\xA9x", PositionEncoding::utf16}.position_of(2) == Position{0, 2});
}

TEST_CASE("URIs are decoded in any spelling") {
  CHECK(protocol::path_of_uri("file:///a%20b/%c3%A9%") == "/a b/é%");
  CHECK(protocol::path_of_uri("file://localhost/a", protocol::PathStyle::posix) == "/a");
  CHECK_FALSE(protocol::path_of_uri("untitled:One"));
  CHECK(protocol::uri_of_path("/a b/é#") == "file:///a%20b/%C3%A9%23");
}

// The spellings are those of RFC 8089, appendix E, and VS Code's.
TEST_CASE("a Windows path has many URIs") {
  const auto path_of = [](const char* uri) { return protocol::path_of_uri(uri, protocol::PathStyle::windows); };
  for (const char* uri : {"file:///c:/a%20b/%C3%A9.h", "file:///c%3A/a%20b/%C3%A9.h", "file:c:/a%20b/é.h",
                          "file:/c:/a%20b/é.h", "file://c:/a%20b/é.h", "file://localhost/c:/a%20b/é.h"})
    CHECK(path_of(uri) == "c:/a b/é.h");
  for (const char* uri : {"file://host/share/a.h", "file:////host/share/a.h"})
    CHECK(path_of(uri) == "//host/share/a.h");
  CHECK(protocol::path_of_uri("file:///c:/a.h", protocol::PathStyle::posix) == "/c:/a.h");

  CHECK(protocol::uri_of_path("C:/a b/é.h") == "file:///C:/a%20b/%C3%A9.h");
  CHECK(protocol::uri_of_path("//host/share/a.h") == "file://host/share/a.h");
}

}  // namespace tests
