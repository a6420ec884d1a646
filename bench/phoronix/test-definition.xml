<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>lanedoku</Title>
    <Description>lanedoku is a batch Sudoku solver that runs up to 512 searches side by side in vector registers. This test times the installed program on its built-in puzzles, and verifies every answer.</Description>
    <ResultScale>Thousands Of Puzzles Per Second</ResultScale>
    <Proportion>HIB</Proportion>
    <Executable>lanedoku-bench</Executable>
    <TimesToRun>3</TimesToRun>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <SupportedPlatforms>Linux, MacOSX</SupportedPlatforms>
    <SoftwareType>Benchmark</SoftwareType>
    <TestType>Processor</TestType>
    <License>Free</License>
    <Status>Verified</Status>
    <InstallRequiresInternet>FALSE</InstallRequiresInternet>
    <InternalTags>SMP</InternalTags>
    <Maintainer>The lanedoku project</Maintainer>
    <SystemDependencies>lanedoku</SystemDependencies>
  </TestProfile>
</PhoronixTestSuite>
