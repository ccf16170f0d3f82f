package route

// queue gives out nodes cheapest first, and the older of two that cost the same.
// It is a heap of cost and index in one word; container/heap would allocate.
type queue struct {
	heap [maxNodes]int32
	size int
}

func (q *queue) push(cost int, node int16) {
	entry, at := int32(cost)*maxNodes+int32(node), q.size
	q.size++
	for ; at > 0 && q.heap[(at-1)/2] > entry; at = (at - 1) / 2 {
		q.heap[at] = q.heap[(at-1)/2]
	}
	q.heap[at] = entry
}

func (q *queue) pop() (node int16) {
	q.size--
	first, last, at := q.heap[0], q.heap[q.size], 0
	for child := 1; child < q.size; at, child = child, 2*child+1 {
		if child+1 < q.size && q.heap[child+1] < q.heap[child] {
			child++
		}
		if q.heap[child] >= last {
			break
		}
		q.heap[at] = q.heap[child]
	}
	q.heap[at] = last
	return int16(first % maxNodes)
}
