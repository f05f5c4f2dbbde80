#include "core/compilers/hlsl_prelude.hpp"
#include <fstream>
#include <sstream>
namespace core {
std::string hlsl_prelude(const CompileRequest&) { std::ifstream f{"/tmp/prelude.slang"}; std::stringstream s; s << f.rdbuf(); return s.str(); }
}
