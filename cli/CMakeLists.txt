add_executable(esidh_cli)
esidh_sources(esidh_cli . answers commands help)
set_target_properties(esidh_cli PROPERTIES OUTPUT_NAME esidh)
target_link_libraries(esidh_cli PRIVATE
  esidh_reproduce esidh_primes CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto)
# Nothing in this folder is timed, and CLI11 takes far longer to compile with more optimisation.
target_compile_options(esidh_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

# The program writes its own man page and completions, so a cross build has them only if it can run the program.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "The man page and the completions are left out; set CMAKE_CROSSCOMPILING_EMULATOR to get them")
else()
  add_custom_command(TARGET esidh_cli POST_BUILD
    COMMAND esidh_cli help --man > esidh.1
    COMMAND esidh_cli completion bash > esidh.bash
    COMMAND esidh_cli completion zsh > _esidh
    BYPRODUCTS esidh.1 esidh.bash _esidh
    VERBATIM)
  set(here ${CMAKE_CURRENT_BINARY_DIR})
  install(FILES ${here}/esidh.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${here}/esidh.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME esidh)
  # Under /usr, Debian's zsh looks only in the second folder.
  install(FILES ${here}/_esidh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES ${here}/_esidh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()
