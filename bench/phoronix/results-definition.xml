<?xml version="1.0"?>
<PhoronixTestSuite>
  <ResultsParser>
    <OutputTemplate>one-thread score  #_RESULT_#</OutputTemplate>
    <LineHint>one-thread score</LineHint>
    <ArgumentsDescription>One Thread</ArgumentsDescription>
  </ResultsParser>
  <ResultsParser>
    <OutputTemplate>all-thread score  #_RESULT_#</OutputTemplate>
    <LineHint>all-thread score</LineHint>
    <ArgumentsDescription>All Threads</ArgumentsDescription>
  </ResultsParser>
</PhoronixTestSuite>
