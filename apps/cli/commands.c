#include "apps/cli/commands.h"

enum {
  COMMON = SP_INPUT_OPTIONS | SP_OUTPUT_OPTIONS | SP_RUN_OPTIONS,
  ON_VERTICES = SP_VERTEX_OPTIONS | SP_GRAPH_OPTIONS | COMMON,
  ON_EDGES = SP_EDGE_OPTIONS | SP_GRAPH_OPTIONS | COMMON,
};

const sp_command sp_commands[] = {
    {"project", sp_project_command, SP_PROJECT_OPTIONS | SP_RANK_OPTIONS | COMMON,
     "Link two items when a user rated both",
     "  # The ten films most like each film\n"
     "  sprig project ratings.csv --titles movies.csv --weight cosine \\\n"
     "      --min-shared 5 --top 10\n",
     "  # Users who liked twenty of the same films\n"
     "  sprig project u.data --onto users --min-rating 4 --min-shared 20 -o users.tsv\n"
     "  # A network of films to open in Gephi\n"
     "  sprig project ratings.csv --titles movies.csv --top 5 -o films.graphml\n"
     "  # How large a projection would be\n"
     "  sprig project plays.tsv.gz --columns listener,song --count-only\n"},
    {"recommend", sp_recommend_command, SP_RECOMMEND_OPTIONS | SP_MODEL_OPTIONS | COMMON,
     "Find each user's best unrated items",
     "  # Ten films for one user\n"
     "  sprig recommend ratings.csv --user 7 --titles movies.csv\n",
     "  # Five for every user, keeping the model\n"
     "  sprig recommend ratings.csv --top 5 -o suggestions.csv --save-model m.sprig\n"
     "  # Those for someone new, who likes two films\n"
     "  sprig recommend --load-model m.sprig --basket 1,5\n"
     "  # How well it predicts ratings that it has not seen\n"
     "  sprig recommend u1.base --test u1.test -o predictions.csv\n"},
    {"evaluate", sp_evaluate_command, SP_EVALUATE_OPTIONS | SP_MODEL_OPTIONS | COMMON,
     "Measure recommendations against ratings that are held out",
     "  # How much better than the most popular films\n"
     "  sprig evaluate ratings.csv\n",
     "  # Two models on a split of your own\n"
     "  sprig evaluate u1.base --test u1.test --model neighbours,als --plot recall.svg\n"},
    {"pagerank", sp_pagerank_command, SP_PAGERANK_OPTIONS | SP_RANK_OPTIONS | ON_VERTICES,
     "Score each vertex by how often a random walk is there",
     "  # The ten most central vertices\n"
     "  sprig pagerank links.txt --top 10\n",
     "  # The films nearest to one user\n"
     "  sprig pagerank ratings.csv --personalize user:7 --only items --top 10 \\\n"
     "      --titles movies.csv\n"
     "  # The most central films of a projection\n"
     "  sprig project ratings.csv | sprig pagerank - --weighted --top 10\n"
     "  # The three nearest to each of several vertices\n"
     "  sprig pagerank links.txt --personalize-each sources.txt --top 3\n"},
    {"centrality", sp_centrality_command, SP_CENTRALITY_OPTIONS | SP_RANK_OPTIONS | ON_VERTICES,
     "Score each vertex by its edges, paths or walks",
     "  # The ten people who link the most others\n"
     "  sprig centrality friends.txt --undirected --method betweenness --top 10\n",
     "  # An estimate of how near each place is, for a large network\n"
     "  sprig centrality roads.gr --method harmonic --weighted --samples 256\n"
     "  # The pages that good lists lead to\n"
     "  sprig centrality links.txt --method authorities --top 10\n"},
    {"bfs", sp_bfs_command, SP_SOURCE_OPTIONS | SP_BFS_OPTIONS | SP_RANK_OPTIONS | ON_VERTICES,
     "Find each vertex's level and parent in a search from a source",
     "  # Friends, and friends of friends\n"
     "  sprig bfs friends.txt --undirected --source 107 --max-depth 2\n",
     "  # How far each film is from one of them\n"
     "  sprig bfs ratings.csv --source item:1 --only items -o levels.csv\n"
     "  # One shortest chain between two people\n"
     "  sprig bfs friends.txt --undirected --source 2 --target 4\n"},
    {"sssp", sp_sssp_command, SP_SOURCE_OPTIONS | SP_SSSP_OPTIONS | SP_RANK_OPTIONS | ON_VERTICES,
     "Find each vertex's distance, by weight, from a source",
     "  # Distances over a road network\n"
     "  sprig sssp roads.gr --source 1 -o distances.csv\n",
     "  # With the weights from a column of your choice\n"
     "  sprig sssp flights.csv --columns origin,dest,minutes --source OSL\n"
     "  # What lies within 10 of each depot, and by which way\n"
     "  sprig sssp roads.gr --sources sources.txt --max-distance 10 --parents\n"},
    {"components", sp_components_command, SP_COMPONENT_OPTIONS | SP_RANK_OPTIONS | ON_VERTICES,
     "Name each vertex's component by its first vertex",
     "  # Which vertices are connected, with those that have no edges\n"
     "  sprig components graph.e --vertices graph.v\n",
     "  # Which can reach each other along the links\n"
     "  sprig components links.txt --strong\n"},
    {"triangles", sp_triangles_command, SP_TRIANGLE_OPTIONS | ON_VERTICES,
     "Count triangles, ignoring direction, loops and repeats",
     "  # The triangles of a synthetic graph\n"
     "  sprig triangles gen:kron-16\n",
     "  # Those at each vertex\n"
     "  sprig triangles friends.txt --per-vertex -o triangles.csv\n"},
    {"communities", sp_communities_command,
     SP_COMMUNITY_OPTIONS | SP_MODULARITY_OPTIONS | SP_RANK_OPTIONS | ON_VERTICES,
     "Find groups of vertices with many edges inside, and draw them",
     "  # Circles of friends, with a picture\n"
     "  sprig communities friends.txt --plot friends.svg\n",
     "  # Small families of films\n"
     "  sprig project ratings.csv --weight cosine --top 10 |\n"
     "      sprig communities - --weighted --resolution 2 --titles movies.csv\n"},
    {"modularity", sp_modularity_command,
     SP_LABEL_OPTIONS | SP_MODULARITY_OPTIONS | SP_GRAPH_OPTIONS | COMMON,
     "Score how well any labelling divides a graph",
     "  # The modularity of the strong components\n"
     "  sprig components links.txt --strong | sprig modularity links.txt --labels -\n",
     ""},
    {"cores", sp_cores_command, ON_VERTICES, "Find each vertex's core number",
     "  # How deep in the graph each vertex lies\n"
     "  sprig cores friends.txt\n",
     ""},
    {"truss", sp_truss_command, SP_TRUSS_OPTIONS | ON_EDGES,
     "Find the largest k whose k-truss has each edge",
     "  # The edges that are in a triangle\n"
     "  sprig truss friends.txt --k 3\n",
     ""},
    {"clustering", sp_clustering_command, ON_VERTICES,
     "Find how many of each vertex's neighbours are linked",
     "  # Local clustering coefficients\n"
     "  sprig clustering friends.txt --undirected\n",
     ""},
    {"similarity", sp_similarity_command, SP_SIMILARITY_OPTIONS | ON_EDGES,
     "Compare the neighbours of two vertices",
     "  # Jaccard's index for every edge\n"
     "  sprig similarity friends.txt\n",
     "  # How likely two people are to meet\n"
     "  sprig similarity friends.txt --pairs pairs.txt --weight adamic-adar\n"},
    {"forest", sp_forest_command, SP_FOREST_OPTIONS | ON_EDGES,
     "Find a minimum or maximum spanning forest",
     "  # The shortest roads that keep all places joined\n"
     "  sprig forest roads.gr\n",
     ""},
    {"backbone", sp_backbone_command, SP_BACKBONE_OPTIONS | ON_EDGES,
     "Keep the edges that are unusually heavy for either end",
     "  # The links of a projection that matter most\n"
     "  sprig project ratings.csv | sprig backbone - --alpha 0.2\n",
     ""},
    {"info", sp_info_command, SP_GRAPH_OPTIONS | COMMON,
     "Show how an input is understood: its format, sizes and degrees",
     "  # What is in a file\n"
     "  sprig info links.txt\n",
     "  # Ratings that have no header to say that they are ratings\n"
     "  sprig info plays.tsv --bipartite\n"},
    {"convert", sp_convert_command, SP_CONVERT_OPTIONS | SP_GRAPH_OPTIONS | COMMON,
     "Save an input as .sprig, which loads at once, or as text",
     "  # Read a large download only once\n"
     "  sprig convert ml-25m.zip -o ml-25m.sprig\n",
     "  # A workload for another program\n"
     "  sprig convert gen:kron-16 -o kron.mtx\n"
     "  # A clean list, with each edge once\n"
     "  sprig convert friends.txt.gz --undirected -o friends.csv\n"},
    {"scale", sp_scale_command, SP_SCALE_OPTIONS | SP_REDRAW_OPTIONS | SP_RANK_OPTIONS | COMMON,
     "Time an algorithm on one GPU and on several",
     "  # How a projection speeds up, measured or else modelled\n"
     "  sprig scale project gen:ratings-1m --gpus 1,2,4 --plot scaling.svg\n",
     "  # With a graph that grows as the GPUs do\n"
     "  sprig scale pagerank gen:kron-16 --weak --iterations 20 --report study.json\n"
     "  # Two graphs, each divided in two ways\n"
     "  sprig scale bfs links.txt roads.gr --partition work,rows --report bfs.json\n"
     "  # Saved studies in one picture\n"
     "  sprig scale --from study.json bfs.json --plot both.svg\n"},
    {"devices", sp_devices_command, SP_OUTPUT_OPTIONS,
     "List the GPUs, driver and NCCL, or say why there are none",
     "  # Whether this machine has a GPU that Sprig can use\n"
     "  sprig devices\n",
     ""},
};

const size_t sp_command_count = SP_LENGTH(sp_commands);
