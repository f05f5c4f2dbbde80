// Requests and results as bytes. Both ends are the same executable, so the format is free to change.
#pragma once

#include <string>

#include "core/base/result.hpp"
#include "core/model/compile.hpp"
#include "core/model/host.hpp"

namespace server {

std::string encode(const core::CompileRequest& request);
std::string encode(const core::CompileResult& result);
core::Result<core::CompileRequest> decode_request(const std::string& bytes);
core::Result<core::CompileResult> decode_result(const std::string& bytes);

std::string encode(const core::HostRequest& request);
std::string encode(const core::HostResult& result);
core::Result<core::HostRequest> decode_host_request(const std::string& bytes);
core::Result<core::HostResult> decode_host_result(const std::string& bytes);

}  // namespace server
