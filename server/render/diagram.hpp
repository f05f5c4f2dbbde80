// Byte diagrams as text.
#pragma once

#include <string>
#include <vector>

#include "core/model/facts.hpp"
#include "server/render/diagram_rows.hpp"

namespace server {

/// A ruler, a line for each row, then the notes. Safe to print.
std::vector<std::string> diagram_lines(const Diagram& diagram);

/// A buffer as it is declared, or as `--rule` has it.
Diagram diagram_of(const core::BufferLayout& buffer);

/// Every buffer of one shader under a heading, for a terminal. Empty when it has none.
std::string diagram_text(const core::ShaderFacts& shader);

}  // namespace server
