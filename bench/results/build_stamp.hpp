#pragma once

/// Facts about this build. build_stamp.cmake writes their definitions each time that it is built.
namespace esidh::bench::build_stamp {

extern const char* const version;
extern const char* const commit;
extern const char* const compiler;
extern const char* const flags;

}  // namespace esidh::bench::build_stamp
