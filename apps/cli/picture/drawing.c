// Writes a picture as SVG: discs, links, dots, and as many names as fit without touching.
#include <inttypes.h>

#include "apps/cli/output/svg.h"
#include "apps/cli/picture/picture.h"
#include "util/unicode.h"
#include "util/xml.h"

enum { WIDEST = 1400, HIGHEST = 1100, NARROWEST = 640, MARGIN = 24, HEADING = 56 };
enum { LARGEST_UNIT = 62, MOST_LINKS = 12000 };
enum { MOST_NAMES = 90, LONGEST_NAME = 34, LETTER_WIDTH = 7, NAME_HEIGHT = 15 };

typedef struct {
  double left, top, right, bottom;
} box;

typedef struct {
  sp_bytes *svg;
  sp_picture *picture;
  sprig_graph graph;
  double unit; // In pixels.
  int width, height;
  int name_count;
  box names[MOST_NAMES];
} canvas;

typedef struct {
  char text[8];
} colour;

// Steps of the golden angle keep the hues of the largest communities far apart.
static colour colour_of(int disc) {
  double hue = fmod(210 + 137.508 * disc, 360) / 30, lightness = 0.40 + 0.07 * (disc % 3);
  unsigned rgb = 0;
  for (int channel = 0; channel < 3; channel++) {
    double k = fmod(hue + 8 * channel, 12), level = fmax(-1, fmin(1, fmin(k - 3, 9 - k)));
    rgb = rgb << 8 | (unsigned)(255 * (lightness - 0.3 * level));
  }
  colour made;
  snprintf(made.text, sizeof made.text, "#%06x", rgb & 0xffffff);
  return made;
}

// Sizes the canvas to the discs, and turns their units into pixels.
static void fit(canvas *c) {
  sp_picture *p = c->picture;
  box all = {-1, -1, 1, 1};
  for (const sp_disc *d = p->discs; d < p->discs + p->disc_count; d++)
    all =
        (box){fmin(all.left, d->centre.x - d->radius), fmin(all.top, d->centre.y - d->radius),
              fmax(all.right, d->centre.x + d->radius), fmax(all.bottom, d->centre.y + d->radius)};
  double across = all.right - all.left, down = all.bottom - all.top;
  c->unit = fmin(LARGEST_UNIT, fmin(WIDEST / across, HIGHEST / down));
  c->width = (int)fmax(NARROWEST, c->unit * across + 2 * MARGIN);
  c->height = (int)(c->unit * down) + HEADING + 2 * MARGIN;
  sp_point origin = {(c->width - c->unit * (all.left + all.right)) / 2,
                     HEADING + MARGIN - c->unit * all.top};
  for (sp_disc *d = p->discs; d < p->discs + p->disc_count; d++)
    d->centre = (sp_point){origin.x + c->unit * d->centre.x, origin.y + c->unit * d->centre.y};
  for (sp_dot *d = p->dots; d < p->dots + p->dot_count; d++)
    d->at = (sp_point){origin.x + c->unit * d->at.x, origin.y + c->unit * d->at.y};
}

static void draw_discs(const canvas *c) {
  for (int d = 0; d < c->picture->disc_count; d++) {
    const sp_disc *disc = &c->picture->discs[d];
    sp_bytes_print(
        c->svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"%s\" opacity=\"0.08\"/>\n",
        disc->centre.x, disc->centre.y, c->unit * (disc->radius + 0.2), colour_of(d).text);
  }
}

// Of very many links an even sample is drawn. The more there are, the fainter.
static void draw_links(const canvas *c) {
  const sprig_entries *links = &c->picture->links;
  uint64_t stride = 1 + links->count / MOST_LINKS, drawn = links->count / stride;
  double opacity = fmin(0.5, 16 / sqrt((double)drawn + 1));
  sp_bytes_print(c->svg, "<g stroke-width=\"0.8\" stroke-opacity=\"%.2f\">\n", opacity);
  for (uint64_t l = 0; l < links->count; l += stride) {
    const sp_dot *a = &c->picture->dots[links->rows[l]], *b = &c->picture->dots[links->columns[l]];
    sp_bytes_print(c->svg, "<path d=\"M%.0f %.0fL%.0f %.0f\" stroke=\"%s\"/>\n", a->at.x, a->at.y,
                   b->at.x, b->at.y, a->disc == b->disc ? colour_of(a->disc).text : "#aaa");
  }
  sp_bytes_add_text(c->svg, "</g>\n");
}

static double radius_of(const canvas *c, const sp_dot *dot) {
  double share = dot->degree / fmax(1, c->picture->dots[0].degree);
  return fmin(c->unit, 14) * (0.22 + 0.5 * sqrt(share));
}

// A vertex's title, or else its id.
static sprig_status find_name(char *name, const canvas *c, const sp_dot *dot) {
  if (sprig_graph_title(name, SPRIG_ID_CAPACITY, c->graph, dot->vertex) == GrB_SUCCESS && *name)
    return GrB_SUCCESS;
  return sprig_graph_vertex_id(name, SPRIG_ID_CAPACITY, c->graph, dot->vertex);
}

// A browser shows each dot's whole name under the pointer.
static sprig_status draw_dots(const canvas *c) {
  char name[SPRIG_ID_CAPACITY];
  sp_bytes_add_text(c->svg, "<g stroke=\"white\" stroke-width=\"0.6\">\n");
  for (const sp_dot *dot = c->picture->dots; dot < c->picture->dots + c->picture->dot_count;
       dot++) {
    SP_TRY(find_name(name, c, dot));
    sp_bytes_print(c->svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"%s\"><title>",
                   dot->at.x, dot->at.y, radius_of(c, dot), colour_of(dot->disc).text);
    sp_add_xml_text(c->svg, sp_span_of(name));
    sp_bytes_add_text(c->svg, "</title></circle>\n");
  }
  sp_bytes_add_text(c->svg, "</g>\n");
  return GrB_SUCCESS;
}

// Cuts a name to its first letters, and gives their width. From U+2E80 on, most are twice as wide.
static double shorten(sp_span *name, bool *is_cut) {
  sp_span rest = *name;
  int letters = 0;
  while (!sp_is_empty(rest) && letters < LONGEST_NAME)
    letters += sp_take_character(&rest) < 0x2e80 ? 1 : 2;
  *is_cut = sp_length(rest) > 3; // Three bytes take no more room than an ellipsis.
  if (*is_cut) name->end = rest.begin;
  return LETTER_WIDTH * (letters + 2 * !sp_is_empty(rest)) + 4;
}

static bool is_free(const canvas *c, box b) {
  for (const box *o = c->names; o < c->names + c->name_count; o++)
    if (b.left < o->right + 6 && o->left < b.right + 6 && b.top < o->bottom + 4 &&
        o->top < b.bottom + 4)
      return false;
  return true;
}

// Puts a dot's name just above it or just below, if either place is free.
static sprig_status try_naming(canvas *c, const sp_dot *dot) {
  char text[SPRIG_ID_CAPACITY];
  bool is_cut;
  SP_TRY(find_name(text, c, dot));
  sp_span name = sp_span_of(text);
  double width = shorten(&name, &is_cut), clearance = radius_of(c, dot) + 1;
  double left = fmax(2, fmin(dot->at.x - width / 2, c->width - width - 2));
  const double tops[] = {dot->at.y - clearance - NAME_HEIGHT, dot->at.y + clearance};
  for (size_t i = 0; i < SP_LENGTH(tops); i++) {
    box b = {left, tops[i], left + width, tops[i] + NAME_HEIGHT};
    if (!is_free(c, b)) continue;
    c->names[c->name_count++] = b;
    sp_bytes_print(c->svg,
                   "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.0f\" height=\"%d\" rx=\"3\" "
                   "fill=\"white\" opacity=\"0.8\"/>",
                   b.left, b.top, width, NAME_HEIGHT);
    sp_open_text(c->svg, left + width / 2, b.bottom - 3.5, "middle", "black");
    sp_add_xml_text(c->svg, name);
    sp_bytes_print(c->svg, "%s</text>\n", is_cut ? "..." : "");
    break;
  }
  return GrB_SUCCESS;
}

// Each community names its best-connected vertex, then each its second best, and so on. Where there
// are too many to name, a community gets a share that follows its size.
static sprig_status draw_names(canvas *c) {
  const sp_picture *p = c->picture;
  for (int turn = 0; turn < MOST_NAMES; turn++)
    for (int d = 0; d < p->disc_count && c->name_count < MOST_NAMES; d++) {
      if (turn * p->dot_count >= MOST_NAMES * p->discs[d].size) break;
      for (int i = 0, seen = 0; i < p->dot_count && seen <= turn; i++)
        if (p->dots[i].disc == d && seen++ == turn) SP_TRY(try_naming(c, &p->dots[i]));
    }
  return GrB_SUCCESS;
}

static void draw_caption(const canvas *c, double modularity) {
  int64_t vertices = (int64_t)sp_shape_of(c->graph).vertices;
  int discs = c->picture->disc_count;
  sp_open_text(c->svg, MARGIN, 48, "start", SP_GREY);
  if (vertices > c->picture->dot_count)
    sp_bytes_print(c->svg, "The best-connected %d of ", c->picture->dot_count);
  sp_bytes_print(c->svg, "%" PRId64 " %s, in %d communit%s. Modularity %.3f.</text>\n", vertices,
                 sp_vertices_word(vertices), discs, discs == 1 ? "y" : "ies", modularity);
}

sprig_status sp_draw_picture(sp_bytes *svg, sp_picture *picture, const sp_run *run,
                             double modularity) {
  canvas c = {.svg = svg, .picture = picture, .graph = run->graph};
  const char *input = run->options.input;
  fit(&c);
  sp_open_svg(svg, c.width, c.height);
  sp_draw_heading(svg, MARGIN, "Communities", sp_name_of_path(input));
  draw_caption(&c, modularity);
  draw_discs(&c);
  draw_links(&c);
  SP_TRY(draw_dots(&c));
  SP_TRY(draw_names(&c));
  sp_bytes_add_text(svg, "</svg>\n");
  return svg->status;
}
