// Byte diagrams as text.
#pragma once

#include <string>
#include <vector>

#include "server/render/diagram_rows.hpp"
#include "server/render/report.hpp"

namespace server {

/// A ruler, a line for each row, then the notes. Safe to print.
std::vector<std::string> diagram_lines(const Diagram& diagram);

/// What `inspect --diagram` prints: every buffer under a heading, file by file.
std::string inspect_diagrams(const Report& report);

}  // namespace server
