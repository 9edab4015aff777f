#pragma once

namespace esidh::cli {

/// From now on SIGINT, SIGTERM and SIGHUP are only noted, so that a command can save its work.
void defer_interruption();

/// Whether one of them has come.
bool interrupted();

/// Lets them act again. If one has come, the process now ends by it, which tells a calling script to stop.
void resume_interruption();

}  // namespace esidh::cli
