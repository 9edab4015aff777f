# The toolkit and the probe without the test libraries, which a cross build would need for its own CPU.
cmake_minimum_required(VERSION 3.22)
project(cross LANGUAGES C CXX)
add_subdirectory(../../.. esidh)
add_subdirectory(../../probe probe)
