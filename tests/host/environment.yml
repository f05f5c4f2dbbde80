# The compilers that the layouts of Rust and C# twins are held against. ./dev installs them into the user's cache folder.
channels: [conda-forge]
dependencies:
  - rust=1.96
  - dotnet-sdk=10.0
  - gcc_impl_linux-64=15 # rust needs one, and the toolchain has downloaded this
