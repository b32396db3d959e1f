// Runs a model from ogee.onnxruntime.convert, whose input x and output y are four floats.
#include <onnxruntime_cxx_api.h>

#include <array>
#include <iostream>
#include <span>

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "usage: ogee_onnxruntime_example LIBRARY MODEL\n";
    return 2;
  }
  const Ort::Env environment;
  Ort::SessionOptions options;
  options.RegisterCustomOpsLibrary(argv[1]);
  Ort::Session session(environment, argv[2], options);

  std::array<float, 4> x = {-2, -1, 0, 1};
  const std::int64_t length = x.size();
  const auto memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  const auto input = Ort::Value::CreateTensor(memory, x.data(), x.size(), &length, 1);
  const char* const names[] = {"x", "y"};
  const auto outputs = session.Run(Ort::RunOptions(), &names[0], &input, 1, &names[1], 1);
  for (const float y : std::span(outputs[0].GetTensorData<float>(), x.size())) {
    std::cout << y << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
