//! Lloyd's k-means, spelled out so that a link gives the same clusters in every release.

use quietmote_trace::Random;

const MAX_ITERATIONS: usize = 100;

pub struct Cluster {
    pub centre: Vec<f64>,
    /// Indices of points, in order. There is at least one.
    pub members: Vec<usize>,
}

#[inline]
pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// At most `count` clusters, started from points drawn by `random`.
pub fn k_means(points: &[impl AsRef<[f64]>], count: usize, mut random: Random) -> Vec<Cluster> {
    let mut unused: Vec<&[f64]> = points.iter().map(AsRef::as_ref).collect();
    let mut draw = |_| {
        let centre = unused.swap_remove((random.uniform() * unused.len() as f64) as usize);
        Cluster { centre: centre.to_vec(), members: Vec::new() }
    };
    let mut clusters: Vec<Cluster> = (0..count.min(points.len())).map(&mut draw).collect();
    for _ in 0..MAX_ITERATIONS {
        let mut groups = vec![Vec::new(); clusters.len()];
        for (index, point) in points.iter().enumerate() {
            let gaps = clusters.iter().map(|to| squared_distance(point.as_ref(), &to.centre));
            let nearest = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            groups[nearest.map_or(0, |(cluster, _)| cluster)].push(index);
        }
        groups.retain(|group| !group.is_empty());
        if groups.iter().eq(clusters.iter().map(|cluster| &cluster.members)) {
            break;
        }
        let centred = |members: Vec<usize>| {
            let mean = |axis: usize| {
                let sum: f64 = members.iter().map(|&at| points[at].as_ref()[axis]).sum();
                sum / members.len() as f64
            };
            Cluster { centre: (0..points[0].as_ref().len()).map(mean).collect(), members }
        };
        clusters = groups.into_iter().map(centred).collect();
    }
    clusters
}
