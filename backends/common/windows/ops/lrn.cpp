// The algorithms of local response normalisation and its gradient.
#include <algorithm>

#include "backends/common/dialect/axes.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/windows/cost.hpp"

namespace assay::backend {

namespace {

class LrnPlanner {
 public:
  explicit LrnPlanner(const Planning& planning)
      : problem_(planning.problem),
        device_(planning.device),
        is_backward_(problem_.find("dy") != nullptr),
        operands_{&problem_["x"], &problem_[is_backward_ ? "dy" : "x"], &problem_.outputs.front()},
        channels_(problem_["x"].shape[1]),
        radius_(problem_.attribute<int64_t>("size") / 2) {
    const Dims& shape = problem_["x"].shape;
    Tensor channel{.shape = shape, .strides = Dims(shape.size(), 0)};
    channel.strides[1] = 1;
    const Views views = {operands_[0], operands_[1], operands_[2], &channel};
    axes_ = merged(sorted_by_stride(plain_axes(shape, views), layout::VIEW_RESULT), views.size());
  }

  std::vector<Recipe> recipes(const Query& query) const {
    const double window = static_cast<double>(std::min(2 * radius_ + 1, channels_));
    const double power = 30 + 6 * window;
    std::vector<Recipe> all = {recipe("strided", kernel_text::lrn_strided_cl, axes_, {},
                                      60 + power * (is_backward_ ? 1 + window : 1), 0.35)};
    if (radius_ > most_sliding_radius || element_count(axes_) == 0) return all;
    if (axes_.front().strides[layout::VIEW_CHANNEL] != 0) {
      all.push_back(channels_last());
    } else {
      add_planar(query, all);
    }
    return all;
  }

 private:
  static constexpr int64_t most_sliding_radius = 7;

  struct Sliding {
    int64_t lanes = 0;  ///< 0 for the kernel that does not slide.
    int64_t run = 0;
    int64_t ahead = 0;
  };

  /// The widest vector of up to `most` elements that divides the innermost axis.
  int64_t lanes(int64_t most) const {
    const int64_t bytes = size_of(operands_[0]->dtype);
    most = std::min(most, 16 / bytes);
    for (size_t view = 0; view < operands_.size(); ++view) {
      while (most > 1 && (axes_.front().extent % most != 0 ||
                          !takes_vectors(axes_, view, operands_[view]->alignment, bytes, most))) {
        most /= 2;
      }
    }
    return most;
  }

  /// For each channel that the window slides over.
  double slide_instructions() const {
    return static_cast<double>((14 + 2 * radius_) * (is_backward_ ? 2 : 1));
  }

  Recipe channels_last() const {
    const int64_t width = lanes(16);
    return recipe("channels_last", kernel_text::lrn_channels_last_cl, in_vectors(axes_, width),
                  {.lanes = width},
                  60 + slide_instructions() * static_cast<double>(width + radius_),
                  width > 1 ? 0.85 : 0.5);
  }

  void add_planar(const Query& query, std::vector<Recipe>& all) const {
    // Each lane has a history in registers, and that of the gradient is longer.
    const int64_t width = lanes((radius_ > 3 ? 4 : 8) / (is_backward_ ? 2 : 1));
    const Axes vectors = in_vectors(axes_, width);
    // Short runs fill the device and end together, but each loads its neighbours' edges again.
    const bool fills = element_count(vectors) >= 16 * items_to_fill(device_);
    const int64_t guess = !fills ? 8 : is_backward_ ? 32 : 16;
    const size_t first = all.size();
    for (const int64_t run : knob_values(query, guess, {8, 16, 32, 64})) {
      Axes runs = vectors;
      for (Axis& axis : runs) {
        if (axis.strides[layout::VIEW_CHANNEL] != 0) axis = in_vectors({axis}, run).front();
      }
      const auto slid = static_cast<double>((std::min(run, channels_) + radius_) * width);
      for (const int64_t ahead : knob_values(query, width > 1 ? 4 : 8, {4, 8})) {
        all.push_back(recipe("planar", kernel_text::lrn_planar_cl, runs, {width, run, ahead},
                             60 + slide_instructions() * slid, 0.9));
        all.back().algorithm.knobs = {{"run", run}, {"ahead", ahead}};
        all.back().algorithm.estimated_seconds = all[first].algorithm.estimated_seconds;
      }
    }
  }

  layout::LrnConstants constants() const {
    const double weight =
        problem_.attribute<double>("alpha") / static_cast<double>(2 * radius_ + 1);
    const double beta = problem_.attribute<double>("beta");
    return {.k = problem_.attribute<double>("k"),
            .weight = weight,
            .beta = beta,
            .coupling = 2 * weight * beta};
  }

  Recipe recipe(const std::string& name, const KernelFile& file, const Axes& axes, Sliding sliding,
                double instructions, double byte_share) const {
    const int64_t items = element_count(axes);
    // Few ranks are compiled, since a build costs more than a spare axis does.
    const int64_t rank = round_up(std::ssize(axes), 4);
    const auto& [x, dy, result] = operands_;
    const layout::LrnShape shape{
        .items = items,
        .channels = channels_,
        .radius = std::min(radius_, channels_),
        .run = sliding.run,
        .channel_strides = {x->strides[1], dy->strides[1], result->strides[1], 1}};
    const double round_trips =
        static_cast<double>(sliding.lanes == 0 ? 2 * radius_ + 1 : 1 + sliding.run / 4);
    const bool wide_index = needs_wide_index(device_, problem_, 2 * channels_);
    const DType real = ordinary_accumulator(problem_);

    KernelSource kernel = dialect_kernel(file, device_, wide_index, real);
    kernel.define({{"X_TYPE", x->dtype},
                   {"RANK", rank},
                   {"IS_BACKWARD", is_backward_},
                   {"THREE_QUARTERS", constants().beta == 0.75}});
    if (sliding.lanes > 0) {
      kernel.define({{"RADIUS", radius_}, {"LANES", sliding.lanes}, {"AHEAD", sliding.ahead}});
    }
    const Launch launch =
        launch_per_item(kernel, items, device_,
                        {operand_place(problem_, x->name), operand_place(problem_, dy->name),
                         operand_place(problem_, result->name), struct_bytes(shape, wide_index),
                         axes_bytes(axes, rank, wide_index), real_struct_bytes(constants(), real)});
    return {{.name = name,
             .estimated_seconds =
                 window_seconds(problem_, device_, items, instructions, byte_share, round_trips)},
            {launch}};
  }

  const Problem& problem_;
  const DeviceTraits& device_;
  bool is_backward_;
  std::array<const Tensor*, 3> operands_;  ///< The kernels' views; x stands in for an absent dy.
  int64_t channels_;
  int64_t radius_;
  Axes axes_;  ///< In the result's order, with a last view whose offset is the channel.
};

}  // namespace

void define_lrn(PlannerRegistry& registry) {
  registry["lrn"] = registry["lrn_backward"] = {
      [](const Planning& planning) { return LrnPlanner(planning).recipes(planning.query); },
      named({"strided", "channels_last", "planar"})};
}

}  // namespace assay::backend
